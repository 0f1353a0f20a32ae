#include "analysis/assignments.h"

namespace clmend {

using namespace clang;

namespace {

/// The object of which an lvalue is a member, an element or a lane; null if it has none by name.
const Expr* containerOf(const Stmt* part) {
  if (const auto* parentheses = dyn_cast<ParenExpr>(part))
    return parentheses->getSubExpr();
  if (const auto* member = dyn_cast<MemberExpr>(part))
    return member->isArrow() ? nullptr : member->getBase();
  if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(part))
    return lanes->isArrow() ? nullptr : lanes->getBase();
  const auto* element = dyn_cast<ArraySubscriptExpr>(part);
  if (!element || element->getBase()->getType()->isVectorType())
    return element ? element->getBase() : nullptr;
  const auto* decay = dyn_cast<ImplicitCastExpr>(element->getBase());
  return decay && decay->getCastKind() == CK_ArrayToPointerDecay ? decay->getSubExpr() : nullptr;
}

const VarDecl* privateVariableNamedBy(const Stmt* node) {
  const auto* name = dyn_cast_or_null<DeclRefExpr>(node);
  const auto* variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  return variable && isPrivateVariable(variable) ? variable : nullptr;
}

bool givesAddressAway(const Tree& tree, const Stmt* object) {
  const Stmt* user = tree.parentOf(object);
  const auto* cast = dyn_cast_or_null<CastExpr>(user);
  if (cast && cast->getCastKind() == CK_ArrayToPointerDecay)
    user = tree.parentOf(cast);
  else if (cast)
    return !llvm::is_contained({CK_LValueToRValue, CK_ToVoid}, cast->getCastKind());
  if (user && containerOf(user) == object)
    return givesAddressAway(tree, user);
  return !user || (objectChangedBy(user) != object && !isa<UnaryExprOrTypeTraitExpr>(user));
}

/// For `variable = value` that is sure to be done before the rest of its block: that rest.
Span hiddenBy(const Tree& tree, const Tokens& tokens, const Stmt* change, const ControlFlow& flow) {
  const auto* assignment = dyn_cast<BinaryOperator>(change);
  if (!assignment || assignment->getOpcode() != BO_Assign ||
      !isa<DeclRefExpr>(assignment->getLHS()->IgnoreParens()))
    return {};
  const auto startsWith = [](const Stmt* outer, const Stmt* inner) {
    const auto* list = dyn_cast<BinaryOperator>(outer);
    const auto* loop = dyn_cast<ForStmt>(outer);
    return (list && list->isCommaOp()) || (loop && loop->getInit() == inner) || prefixedBy(outer);
  };
  const Stmt* whole = change;
  while (tree.parentOf(whole) && startsWith(tree.parentOf(whole), whole))
    whole = tree.parentOf(whole);
  if (isa_and_nonnull<CompoundStmt>(tree.parentOf(whole)))
    whole = tree.parentOf(whole);
  Span rest{tree.spanOf(change).end, statementSpan(tree, tokens, whole).end};
  for (size_t end = 0; std::exchange(end, rest.end) != rest.end;)
    for (const Jump& jump : flow.jumps)
      if (rest.covers(Span::at(jump.to)) && !rest.covers(Span::at(jump.from)))
        rest.end = jump.to;
  return rest;
}

} // namespace

bool isPrivateVariable(const VarDecl* variable) {
  const LangAS space =
      variable->getASTContext().getBaseElementType(variable->getType()).getAddressSpace();
  return variable->hasLocalStorage() &&
         (space == LangAS::opencl_private || space == LangAS::Default);
}

const Expr* objectChangedBy(const Stmt* node) {
  if (const auto* binary = dyn_cast<BinaryOperator>(node); binary && binary->isAssignmentOp())
    return binary->getLHS();
  const auto* step = dyn_cast<UnaryOperator>(node);
  return step && step->isIncrementDecrementOp() ? step->getSubExpr() : nullptr;
}

const VarDecl* variableChangedBy(const Stmt* node) {
  const Expr* object = objectChangedBy(node);
  while (object && containerOf(object))
    object = containerOf(object);
  return privateVariableNamedBy(object);
}

void Assignments::add(const Tree& tree, const Tokens& tokens, const FunctionDecl* function,
                      const std::vector<const Stmt*>& statements, const ControlFlow& flow) {
  llvm::append_range(repeats_, flow.repeats);
  const Span whole = tree.spanOf(function);
  const auto declare = [&](const Decl* declaration) {
    if (const auto* variable = dyn_cast<VarDecl>(declaration);
        variable && isPrivateVariable(variable))
      assignments_[variable].push_back({variable, nullptr, tree.nameOf(variable), whole});
  };
  llvm::for_each(function->parameters(), declare);
  for (const Stmt* statement : statements)
    if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
      llvm::for_each(declarations->decls(), declare);
    } else if (const VarDecl* changed = variableChangedBy(statement)) {
      std::vector<Assignment>& list = assignments_[changed];
      const size_t at = tree.spanOf(statement).last();
      list.insert(std::ranges::lower_bound(list, at + 1, {}, &Assignment::at),
                  {changed, cast<Expr>(statement), at, hiddenBy(tree, tokens, statement, flow)});
    } else if (const VarDecl* named = privateVariableNamedBy(statement);
               named && givesAddressAway(tree, statement)) {
      escaped_.insert(named);
    }
}

llvm::ArrayRef<Assignments::Assignment> Assignments::reaching(const VarDecl* variable,
                                                              size_t use) const {
  const std::vector<Assignment>& list = assignments_.find(variable)->second;
  const auto before = [&](size_t token) {
    return std::ranges::lower_bound(list, token, {}, &Assignment::at);
  };
  auto first = std::max(before(use), list.begin() + 1) - 1;
  while (first != list.begin() && !first->hides.covers(Span::at(use)))
    --first;
  size_t end = use;
  for (const Span repeat : repeats_)
    if (repeat.covers(Span::at(use)) && !repeat.covers(Span::at(first->at)))
      end = std::max(end, repeat.end);
  return {std::to_address(first), std::to_address(std::max(before(end), first + 1))};
}

} // namespace clmend
