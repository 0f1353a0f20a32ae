// Shared headers define double helpers that a kernel never calls. Without fp64 they do not compile.
#include "analysis/call_graph.h"
#include "analysis/uses.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

/// A declaration that can go, with the names that it declares.
struct Item {
  NameSet names;
  bool isDeadFunction = false;
  bool isFunction = false;
};

std::map<Span, Item> removableItems(const Editor& editor) {
  const Tree& tree = editor.tree();
  std::vector<const FunctionDecl*> roots = tree.all<FunctionDecl>();
  // With no kernel it is a library, whose external functions another unit calls.
  const bool isLibrary = kernelsOf(tree).empty();
  const bool mayExport = editor.emulatesDoubles() && editor.subject().company == Company::Units;
  std::erase_if(roots, [&](const FunctionDecl* function) {
    const bool isExported = mayExport && function->doesThisDeclarationHaveABody() &&
                            !function->isStatic() && !function->isInlineSpecified();
    return isLibrary ? function->isStatic() : !isKernel(function) && !isExported;
  });
  const auto live = reachableFrom(tree, roots);

  std::map<Span, Item> items;
  for (const auto* declaration : tree.all<NamedDecl>()) {
    const auto* variable = dyn_cast<VarDecl>(declaration);
    if (const auto* function = dyn_cast<FunctionDecl>(declaration)) {
      items[wholeFunction(editor, function)] = {
          {function->getNameAsString()}, !live.contains(function->getCanonicalDecl()), true};
    } else if (isa<TypedefNameDecl, RecordDecl>(declaration) ||
               (variable && !isa<ParmVarDecl>(variable))) {
      const Span span = declarationAround(editor.tokens(), editor.spanOf(declaration).first);
      const bool mustStay = (variable && variable->getInit() &&
                             variable->getInit()->HasSideEffects(tree.context())) ||
                            editor.token(span.first - 1).is("(") ||
                            isa<RecordDecl>(declaration->getLexicalDeclContext());
      if (!mustStay && declaration->getIdentifier())
        items[span].names.insert(declaration->getNameAsString());
    }
  }
  return items;
}

} // namespace

void dropUnusedFp64(Editor& editor) {
  const Tokens& tokens = editor.tokens();
  if (!editor.lacks(feature::fp64) || llvm::none_of(tokens, spellsDouble))
    return;
  const std::map<Span, Item> items = removableItems(editor);
  const auto words = [&](Span span) {
    return llvm::ArrayRef(tokens).slice(span.first, span.size());
  };

  NameSet doubleNames;
  std::set<Span> tainted;
  for (size_t before = -1; std::exchange(before, tainted.size()) != tainted.size();)
    for (const auto& [span, item] : items)
      if ((item.isDeadFunction || !item.isFunction) &&
          llvm::any_of(llvm::seq(span.first, span.end),
                       [&](size_t index) {
                         return needsDouble(editor.tree(), tokens, index) ||
                                doubleNames.contains(tokens[index].text);
                       }) &&
          tainted.insert(span).second)
        doubleNames.insert(item.names.begin(), item.names.end());

  // Users come after what they use, so from the end one pass frees a whole chain.
  std::map<std::string, size_t> mentions;
  for (const Token& token : tokens)
    ++mentions[token.text];
  std::vector<bool> isGone(tokens.size());
  for (const Span span : llvm::reverse(tainted)) {
    const Item& item = items.at(span);
    const auto isUsedOutside = [&](const std::string& name) {
      return mentions[name] >
             static_cast<size_t>(llvm::count_if(
                 words(span), [&](const Token& token) { return token.text == name; }));
    };
    if (!item.isDeadFunction && llvm::any_of(item.names, isUsedOutside))
      continue;
    for (size_t index = span.first; index < span.end; ++index)
      if (!isGone[index]) {
        isGone[index] = true;
        --mentions[tokens[index].text];
      }
    editor.freeze(span);
    editor.remove(span);
    if (!editor.emulatesDoubles())
      editor.warn(span.first, "dropped '" + *item.names.begin() +
                                  "', which needs double precision and is not used");
  }
  // Where doubles are emulated anyway, what another unit may yet call can stay.
  if (editor.emulatesDoubles() && editor.subject().company != Company::None &&
      llvm::any_of(llvm::seq(tokens.size()), [&](size_t index) {
        return !isGone[index] && needsDouble(editor.tree(), tokens, index) &&
               showsDoubleArithmetic(tokens[index]);
      }))
    editor.discardEdits();
}

} // namespace clmend
