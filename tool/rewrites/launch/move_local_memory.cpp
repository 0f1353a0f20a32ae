// Local memory that the device does not have becomes each group's part of a global buffer.
#include "analysis/kernel_facts.h"
#include "edit/declarations.h"
#include "edit/functions.h"
#include "rewrites/launch/refitted_kernel.h"
#include "rewrites/launch/steps.h"

namespace clmend {
namespace {

using namespace clang;

/// Returns whether any declaration had several variables.
bool splitLocalDeclarations(Editor& editor) {
  for (const auto* statement : editor.tree().all<DeclStmt>()) {
    const auto locals = llvm::make_filter_range(statement->decls(), isLocalVariable);
    if (!locals.empty())
      Declaration::of(editor, editor.tree().nameOf(*locals.begin())).split(editor);
  }
  return !editor.edits().empty();
}

/// Each becomes a pointer to what it was.
void moveLocalVariables(Editor& editor, const std::string& base) {
  const Tree& tree = editor.tree();
  size_t& bytes = editor.terms().movedBytes;
  for (const auto* variable : tree.all<VarDecl>()) {
    if (!isLocalVariable(variable))
      continue;
    const size_t name = tree.nameOf(variable);
    editor.wrap(Span::at(name), "(*", ")");
    editor.insertBefore(Span::at(findAhead(editor.tokens(), name, {";"})),
                        " = (__global void*)(" + base + " + " + std::to_string(bytes) + ")");
    bytes += movedSizeOf(tree.context().getTypeSizeInChars(variable->getType()).getQuantity());
    for (const size_t use : usesOfVariable(editor, name))
      if (use != name)
        editor.wrap(Span::at(use), "(*", ")");
  }
}

void orderGlobalMemory(Editor& editor) {
  for (const auto* call : editor.tree().all<CallExpr>())
    if (const std::string name = builtinName(editor.tree(), call); name.ends_with("barrier") ||
                                                                   name.ends_with("mem_fence") ||
                                                                   name == "atomic_work_item_fence")
      editor.wrap(syntaxOf(editor, call).arguments[0], "(", ") | CLK_GLOBAL_MEM_FENCE");
    else if (name == "to_local" || name == "to_global" || name == "get_fence")
      editor.refuse(editor.spanOf(call).first,
                    "'" + name + "' would tell that local memory has moved");
}

} // namespace

void moveLocalMemory(Editor& editor) {
  const FunctionDecl* kernel = editor.refit().movesLocals ? refittedKernel(editor) : nullptr;
  if (!kernel)
    return;
  if (splitLocalDeclarations(editor))
    return editor.runAgain();

  using Kind = AddedArguments::Kind;
  const std::string base = "clmend_locals";
  AddedArguments arguments(editor, kernel);
  const std::string buffer = arguments.add("__global char*", Kind::Locals);
  arguments.declare("__global char* const " + base + " = " + buffer +
                    " + clmend_drivers_group() * " + arguments.add("ulong", Kind::LocalStride) +
                    ";");
  for (const ParmVarDecl* parameter : kernel->parameters())
    if (parameter->getType()->isPointerType() && parameter->isReferenced() &&
        parameter->getType()->getPointeeType().getAddressSpace() == LangAS::opencl_local)
      arguments.redirect(parameter, "(__global void*)(" + base + " + " +
                                        arguments.add("ulong", Kind::LocalOffset,
                                                      parameter->getFunctionScopeIndex()) +
                                        ")");
  arguments.apply();
  moveLocalVariables(editor, base);
  orderGlobalMemory(editor);
  for (const auto [at, token] : llvm::enumerate(editor.tokens()))
    if (token.is("__local", "local"))
      editor.replace(Span::at(at), "__global");
}

} // namespace clmend
