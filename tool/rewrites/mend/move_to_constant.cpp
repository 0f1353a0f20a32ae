// Data that outlives a call must be __constant, at program scope or at the top level of a kernel.
#include "edit/expressions.h"
#include "edit/relocation.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

/// A write that this does not see, through a pointer, fails to compile once the data is constant.
bool refuseIfWritten(Editor& editor, const Relocation& variable) {
  const QualType type = variable.variable()->getType();
  if (editor.tree().context().getBaseElementType(type).isConstQualified() ||
      variable.space() == LangAS::opencl_constant)
    return false;
  const std::vector<size_t> uses = usesOfVariable(editor, variable.name());
  std::optional<size_t> write = firstWrite(editor.tokens(), uses);
  if (!write && !variable.hasInitialiser() && !variable.variable()->hasExternalStorage() &&
      !uses.empty() && (type->isArrayType() || llvm::any_of(uses, [&](size_t use) {
                          return editor.token(use - 1).is("&");
                        })))
    write = uses.front();
  if (!write)
    return false;
  editor.refuse(variable.name(), "the target has no writable program-scope variables (" +
                                     std::string(feature::programVariables) + "); pass '" +
                                     editor.token(variable.name()).text +
                                     "' in a buffer, or make it const");
  editor.note(*write, "it may be written here");
  editor.noteUse(feature::programVariables, variable.name());
  editor.blameTarget();
  return true;
}

void makeConstant(Editor& editor, const Relocation& variable) {
  const Tokens& tokens = editor.tokens();
  size_t first = variable.name();
  while (first > variable.declaration().whole.first && !tokens[first - 1].is("*"))
    --first;
  for (size_t index = first; index < variable.name(); ++index)
    if (isAddressSpace(tokens[index]))
      editor.remove(Span::at(index));
  while (tokens[first].is("static", "extern"))
    ++first;
  editor.insertBefore({first, variable.name() + 1}, "__constant ");
  if (!variable.hasInitialiser() && !variable.variable()->hasExternalStorage())
    editor.insertAfter(Span::at(variable.declaration().whole.last() - 1),
                       variable.variable()->getType()->isScalarType() ? " = 0" : " = {0}");
  editor.warn(variable.name(),
              "made '" + tokens[variable.name()].text + "', which is never written, __constant");
}

void moveOutOfFunction(Editor& editor, Relocation& variable) {
  const Span function = wholeFunction(editor, variable.function());
  const std::string name = editor.token(variable.name()).text;
  if (variable.firstDependence(function.first) && variable.hasInitialiser() &&
      variable.variable()->getType().isConstant(editor.tree().context())) {
    // It is made from the function's own data, so it can only be a private constant.
    const Span specifiers = variable.declaration().specifiers;
    for (size_t index = specifiers.first; index < specifiers.end; ++index)
      if (editor.token(index).is("static", "constant", "__constant"))
        editor.replace(Span::at(index), editor.token(index).is("static") ? "" : "const");
    editor.warn(variable.name(),
                "made '" + name + "' private, as it depends on this function's own declarations");
  } else if (const auto declaration =
                 variable.cut(variable.newName(), variable.newName(), function.first)) {
    editor.insertBefore(function, *declaration + " ");
    editor.warn(variable.name(), "moved '" + name + "' to program scope");
  }
}

} // namespace

void moveToConstant(Editor& editor) {
  for (const Problem* problem : problemsOf(editor, diag::err_opencl_nonconst_global_sampler)) {
    editor.insertBefore(declarationAround(editor.tokens(), problem->at), "const ");
    editor.warn(problem->at, "made this sampler const");
  }

  // A variable that names one that has just moved waits for the next round.
  llvm::DenseSet<const FunctionDecl*> changed;
  const auto problems =
      problemsOf(editor, diag::err_opencl_global_invalid_addr_space,
                 diag::err_opencl_addrspace_scope, diag::err_opencl_function_variable,
                 diag::err_static_function_scope, diag::err_opencl_unknown_type_specifier);
  Relocation::forEach(editor, problems, [&](Relocation& variable) {
    const Span specifiers = variable.declaration().specifiers;
    const bool isStatic =
        findAhead(editor.tokens(), specifiers.first, {"static", ";"}) < specifiers.end;
    const bool isMisplaced = variable.function()
                                 ? isStatic || variable.space() == LangAS::opencl_constant
                                 : variable.space() != LangAS::opencl_constant &&
                                       !variable.variable()->getType()->isSamplerT();
    if (variable.space() == LangAS::opencl_local && isStatic && variable.function())
      editor.remove(Span::at(findAhead(editor.tokens(), specifiers.first, {"static"})));
    if (!isMisplaced || variable.space() == LangAS::opencl_local ||
        refuseIfWritten(editor, variable) || variable.splitIfShared())
      return;
    if (!variable.function())
      makeConstant(editor, variable);
    else if (!variable.firstDependence(editor.spanOf(variable.function()).first) ||
             !changed.contains(variable.function()))
      moveOutOfFunction(editor, variable);
    changed.insert(variable.function());
  });
}

} // namespace clmend
