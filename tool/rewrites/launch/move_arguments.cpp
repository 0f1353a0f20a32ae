// Pointer arguments that the driver cannot take as the host gives them.
#include "edit/declarations.h"
#include "frontend/types.h"
#include "rewrites/launch/refitted_kernel.h"
#include "rewrites/launch/steps.h"

namespace clmend {

using namespace clang;

void shiftArguments(Editor& editor) {
  const FunctionDecl* kernel = refittedKernel(editor);
  if (!kernel)
    return;
  AddedArguments arguments(editor, kernel);
  for (const ParmVarDecl* parameter : kernel->parameters()) {
    const unsigned index = parameter->getFunctionScopeIndex();
    if (!editor.refit().shifted.contains(index) || !parameter->isReferenced())
      continue;
    const std::string space = spellSpace(parameter->getType()->getPointeeType().getAddressSpace());
    arguments.redirect(
        parameter, "(" + space + " void*)((" + space + " char*)" + parameter->getNameAsString() +
                       " + " + arguments.add("ulong", AddedArguments::Kind::Shift, index) + ")");
  }
  arguments.apply();
}

void moveConstantArguments(Editor& editor) {
  const FunctionDecl* kernel = editor.refit().movesConstants ? refittedKernel(editor) : nullptr;
  if (!kernel)
    return;
  const Tree& tree = editor.tree();
  std::vector<Span> objects;
  bool hasOtherPointees = !tree.all<StringLiteral>().empty();
  for (const auto* variable : tree.all<VarDecl>())
    if (variable->getType().getAddressSpace() == LangAS::opencl_constant) {
      objects.push_back(Declaration::of(editor, tree.nameOf(variable)).whole);
      hasOtherPointees |= variable->isReferenced() && !variable->getType()->isSamplerT();
    }
  const auto isOfKernel = [&](size_t at) {
    return llvm::any_of(kernel->redecls(), [&](const FunctionDecl* declaration) {
      return tree.spanOf(declaration->getParametersSourceRange()).covers(Span::at(at));
    });
  };
  // Where the program has tables of its own, infer-address-spaces sorts out the other pointers.
  for (const auto [at, token] : llvm::enumerate(editor.tokens()))
    if (const Span word = Span::at(at);
        token.is("__constant", "constant") && !token.isInLibrary &&
        llvm::none_of(objects, [&](Span object) { return object.covers(word); })) {
      const bool isInFunction = enclosingBracket(editor.tokens(), at).has_value();
      editor.replace(word, hasOtherPointees && isInFunction && !isOfKernel(at) ? "const"
                                                                               : "const __global");
    }
}

} // namespace clmend
