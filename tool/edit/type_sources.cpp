#include "edit/type_sources.h"

#include "frontend/types.h"

#include <llvm/ADT/StringExtras.h>

namespace clmend {
namespace {

using namespace clang;

bool spellsType(const Token& token) {
  return llvm::any_of(split(token.text, "_"),
                      [](const std::string& part) { return !scalarNameOf(part).empty(); }) ||
         (!token.isWord() && token.text.size() > 1 && llvm::isAlpha(token.text.back()));
}

bool isIntegerType(const Token& token) {
  const std::string_view scalar = scalarNameOf(token.text);
  return !scalar.empty() && scalar != "half" && scalar != "float" && scalar != "double";
}

class Tracer {
public:
  Tracer(const Tree& tree, Draft& draft) : tree_(tree), draft_(draft) {
    for (const auto* alias : tree.all<TypedefNameDecl>())
      aliases_.emplace(alias->getName(), alias);
    for (const Expr* expression : tree.all<Expr>())
      if (const auto* reference = dyn_cast<DeclRefExpr>(expression))
        declarations_[tree.indexOf(reference->getLocation())] = reference->getDecl();
      else if (const auto* member = dyn_cast<MemberExpr>(expression))
        declarations_[tree.indexOf(member->getMemberLoc())] = member->getMemberDecl();
  }

  void trace(const EditList::Edit& edit) {
    const Span edited = edit.span;
    edit_ = draft_.tokens[edited.first].location;
    seen_.clear();
    const Span operands = operandsAround(edited);
    traceTypes(operands);
    // A cast to an integer was chosen because the value fits.
    const Expr* value = tree_.expressionAt(edited);
    if (value && isLiteral(value) && llvm::any_of(edit.tokens, isIntegerType))
      for (size_t index = edited.first; index < edited.end; ++index)
        draft_.typeSources.emplace(draft_.tokens[index].location, edit_);
    for (auto name = declarations_.lower_bound(operands.first);
         name != declarations_.end() && name->first < operands.end; ++name)
      traceDeclaration(name->second);
  }

private:
  Span operandsAround(Span span) const {
    if (span.size() == 1 && draft_.tokens[span.first].is("{"))
      return span; // What is added at the top of a block has none.
    const Stmt* outer = tree_.expressionAt(span);
    while (outer && (tree_.spanOf(outer) == span || isa<ParenExpr, ImplicitCastExpr>(outer)))
      outer = tree_.parentOf(outer);
    return isa_and_nonnull<Expr>(outer) ? tree_.spanOf(outer)
                                        : declarationAround(draft_.tokens, span.first);
  }

  void traceDeclaration(const Decl* declaration) {
    if (!tree_.isUsers(declaration) || !seen_.insert(declaration).second)
      return;
    traceTypes({tree_.spanOf(declaration).first, tree_.nameOf(declaration)});
    if (const auto* function = dyn_cast<FunctionDecl>(declaration))
      for (const ParmVarDecl* parameter : function->parameters())
        traceDeclaration(parameter);
  }

  void traceTypes(Span span) {
    for (size_t index = span.first; index < std::min(span.end, draft_.tokens.size()); ++index) {
      const Token& token = draft_.tokens[index];
      if (token.isInLibrary)
        continue;
      const auto [first, end] = aliases_.equal_range(token.text);
      if (first != end || !scalarNameOf(token.text).empty() || token.is("signed", "unsigned"))
        draft_.typeSources.emplace(token.location, edit_);
      for (auto alias = first; alias != end; ++alias)
        traceDeclaration(alias->second);
    }
  }

  const Tree& tree_;
  Draft& draft_;
  std::multimap<std::string, const Decl*> aliases_;
  /// What the name at each index refers to.
  std::map<size_t, const Decl*> declarations_;
  SourceLocation edit_;
  llvm::DenseSet<const Decl*> seen_;
};

} // namespace

void noteTypeSources(const Tree& tree, const EditList& edits, Draft& draft) {
  Tracer tracer(tree, draft);
  for (const EditList::Edit& edit : edits.all())
    if (edit.span.first < draft.tokens.size() && llvm::any_of(edit.tokens, spellsType))
      tracer.trace(edit);
}

} // namespace clmend
