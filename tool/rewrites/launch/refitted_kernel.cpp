#include "rewrites/launch/refitted_kernel.h"

#include "analysis/call_graph.h"
#include "edit/functions.h"
#include "edit/names.h"

namespace clmend {

using namespace clang;

const FunctionDecl* refittedKernel(const Editor& editor) {
  if (!editor.refit().kernel.empty())
    for (const FunctionDecl* kernel : kernelsOf(editor.tree()))
      if (kernel->doesThisDeclarationHaveABody() && hostName(kernel) == editor.refit().kernel)
        return kernel;
  return nullptr;
}

AddedArguments::AddedArguments(Editor& editor, const FunctionDecl* kernel)
    : editor_(editor), kernel_(kernel) {
  // Hidden arguments must come last. Only sizes are hidden so far, which can be added instead.
  if (const auto entry = editor.manifest().kernels.extract(editor.refit().kernel))
    for (const Manifest::HiddenArgument& hidden : entry.mapped().hidden)
      editor.terms().additions.push_back({Kind::LocalSize, hidden.of});
}

std::string AddedArguments::add(const std::string& type, Kind kind, unsigned of) {
  std::vector<LaunchTerms::Addition>& additions = editor_.terms().additions;
  std::string name = "clmend_added" + std::to_string(additions.size());
  additions.push_back({kind, of});
  declarations_.push_back(type + " " + name);
  return name;
}

void AddedArguments::redirect(const ParmVarDecl* pointer, const std::string& address) {
  const size_t name = editor_.tree().nameOf(pointer);
  for (size_t at = name - 1; editor_.token(at).isWord() && pointer->getType().isConstQualified();
       --at)
    if (editor_.token(at).is("const", "__const"))
      editor_.remove(Span::at(at));
  declare(pointer->getNameAsString() + " = " + address + ";");
}

void AddedArguments::apply() {
  if (!declarations_.empty())
    for (const FunctionDecl* declaration : kernel_->redecls())
      appendItem(editor_, parametersOpen(editor_, declaration), join(declarations_, ", "));
  parameters_.apply();
}

void dropRequiredSize(Editor& editor, const FunctionDecl* kernel) {
  for (const FunctionDecl* declaration : kernel->redecls())
    for (const auto* size : declaration->specific_attrs<ReqdWorkGroupSizeAttr>()) {
      const size_t at = editor.tree().indexOf(size->getLocation());
      editor.remove({at, matchingBracket(editor.tokens(), at + 1) + 1});
    }
}

std::string declarationOf(const Editor& editor, const ValueDecl* model, std::string name) {
  ASTContext& context = editor.tree().context();
  const auto* function = dyn_cast<FunctionDecl>(model);
  Qualifiers dropped;
  QualType type = context.getUnqualifiedArrayType(
      function ? function->getReturnType() : model->getType(), dropped);
  // The operand of a typeof may not be in scope.
  if (contains(type.getAsString(), "typeof"))
    type = type.getCanonicalType();
  type.getAsStringInternal(name, context.getPrintingPolicy());
  // Compilers differ on what a pointer with no space points to, so one is named only if it was.
  const bool namesPrivate =
      llvm::any_of(llvm::seq(editor.spanOf(model).first, editor.tree().nameOf(model)),
                   [&](size_t at) { return editor.token(at).is("__private", "private"); });
  for (const std::string_view space : {"__generic ", "__private "})
    for (size_t at = 0; (at = name.find(space, at)) != std::string::npos &&
                        !(namesPrivate && space == "__private ");)
      name.erase(at, space.size());
  return name;
}

} // namespace clmend
