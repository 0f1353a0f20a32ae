#include "rewrites/local_memory.h"

#include "edit/functions.h"

namespace clmend {

using namespace clang;

void LocalMemory::provide(const Block& block, const std::vector<const FunctionDecl*>& users) {
  // Calls are found by name, for the tree may have lost some to errors. Overloads go together.
  const std::vector<const FunctionDecl*> functions = editor_.tree().all<FunctionDecl>();
  NameSet helpers;
  NameSet reached;
  const auto reach = [&](const FunctionDecl* function) {
    if (!isKernel(function))
      helpers.insert(function->getNameAsString());
    return reached.insert(function->getNameAsString()).second;
  };
  const auto callsOfHelpers = [&](const FunctionDecl* function) {
    std::vector<size_t> calls;
    const Span body =
        function->doesThisDeclarationHaveABody() ? editor_.spanOf(function->getBody()) : Span();
    for (size_t index = body.first; index < body.end; ++index)
      if (editor_.token(index + 1).is("(") && helpers.contains(editor_.token(index).text))
        calls.push_back(index + 1);
    return calls;
  };
  llvm::for_each(users, reach);
  for (bool hasGrown = true; std::exchange(hasGrown, false);)
    for (const FunctionDecl* function : functions)
      if (!callsOfHelpers(function).empty())
        hasGrown |= reach(function);

  for (const FunctionDecl* function : functions) {
    if (!reached.contains(function->getName()))
      continue;
    if (!isKernel(function))
      items_[parametersOpen(editor_, function)].push_back(block.parameter);
    else if (function->doesThisDeclarationHaveABody())
      declarations_[editor_.spanOf(function->getBody()).first] += " " + block.declaration;
    for (const size_t open : callsOfHelpers(function))
      items_[open].push_back(isKernel(function) ? block.argument : block.name);
  }
}

void LocalMemory::apply() {
  for (const auto& [open, items] : items_)
    appendItem(editor_, open, join(items, ", "));
  for (const auto& [brace, text] : declarations_)
    editor_.insertAfter(Span::at(brace), text);
}

} // namespace clmend
