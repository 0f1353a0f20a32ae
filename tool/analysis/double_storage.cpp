#include "analysis/double_storage.h"

#include "edit/expressions.h"
#include "edit/functions.h"
#include "frontend/types.h"

namespace clmend {

using namespace clang;

namespace {

/// One declaration stands for all those of a function, or of its parameter.
const Decl* representativeOf(const ValueDecl* declaration) {
  const auto* parameter = dyn_cast<ParmVarDecl>(declaration);
  const auto* owner = parameter ? dyn_cast<FunctionDecl>(parameter->getDeclContext()) : nullptr;
  return owner && parameter->getFunctionScopeIndex() < owner->getCanonicalDecl()->getNumParams()
             ? owner->getCanonicalDecl()->getParamDecl(parameter->getFunctionScopeIndex())
             : declaration->getCanonicalDecl();
}

/// The vector that these lanes are of, or the object itself.
const Expr* wholeOf(const Expr* object) {
  for (object = object->IgnoreParens();;) {
    const auto* swizzle = dyn_cast<ExtVectorElementExpr>(object);
    const auto* subscript = dyn_cast<ArraySubscriptExpr>(object);
    const Expr* whole = swizzle ? swizzle->getBase() : subscript ? subscript->getBase() : nullptr;
    if (!whole || !whole->getType()->isVectorType())
      return object;
    object = whole->IgnoreParens();
  }
}

const ValueDecl* variableOf(const Expr* object) {
  const auto* name = dyn_cast<DeclRefExpr>(wholeOf(object));
  return name ? name->getDecl() : nullptr;
}

} // namespace

bool isDouble(QualType type) { return elementOf(type)->isSpecificBuiltinType(BuiltinType::Double); }

DoubleStorage::DoubleStorage(const Tree& tree) : tree_(tree) {
  std::vector<const Expr*> exposed;
  for (const Stmt* statement : tree.all<Stmt>())
    noteCopy(statement, exposed);
  for (const auto* variable : tree.all<VarDecl>())
    siblings_[tree.indexOf(variable->getTypeSpecStartLoc())].push_back(variable);

  for (const auto* variable : tree.all<VarDecl>()) {
    const auto* owner = dyn_cast<FunctionDecl>(variable->getDeclContext());
    if (!isDouble(variable->getType()) ||
        (isa<ParmVarDecl>(variable)
             ? owner && isKernel(owner)
             : variable->getType().getAddressSpace() != LangAS::opencl_private))
      keep(variable);
  }
  for (const auto* name : tree.all<DeclRefExpr>()) {
    const Expr* node = name;
    const auto* unary = dyn_cast_or_null<UnaryOperator>(parentPastParentheses(tree, node));
    if (unary && unary->getOpcode() == UO_AddrOf)
      keep(name->getDecl());
  }
  for (const Expr* value : exposed)
    keepSourceOf(value);
}

void DoubleStorage::noteCopy(const Stmt* statement, std::vector<const Expr*>& exposed) {
  const auto copy = [&](const ValueDecl* to, const Expr* value) {
    if (value && isDouble(value->getType()))
      values_[representativeOf(to)].push_back(value);
  };
  if (const VarDecl* variable = tree_.variableInitialisedBy(statement))
    copy(variable, cast<Expr>(statement));
  if (const auto* assignment = dyn_cast<BinaryOperator>(statement);
      assignment && assignment->getOpcode() == BO_Assign) {
    const auto* member = dyn_cast<MemberExpr>(wholeOf(assignment->getLHS()));
    if (const ValueDecl* variable = variableOf(assignment->getLHS()))
      copy(variable, assignment->getRHS());
    else if (member && cast<FieldDecl>(member->getMemberDecl())->getParent()->isUnion())
      exposed.push_back(assignment->getRHS());
  } else if (const auto* list = dyn_cast<InitListExpr>(statement);
             list && list->getType()->isUnionType()) {
    llvm::append_range(exposed, list->inits());
  } else if (const auto* result = dyn_cast<ReturnStmt>(statement)) {
    copy(tree_.functionOf(result), result->getRetValue());
  } else if (const auto* call = dyn_cast<CallExpr>(statement); call && call->getDirectCallee()) {
    for (const auto [parameter, argument] :
         llvm::zip(call->getDirectCallee()->parameters(), call->arguments()))
      copy(parameter, argument);
  }
}

void DoubleStorage::keep(const ValueDecl* declaration) {
  if (!kept_.insert(representativeOf(declaration)).second)
    return;
  // Declarators that share a type's name share its fate.
  if (const auto* variable = dyn_cast<VarDecl>(declaration))
    for (const VarDecl* sibling : siblings_[tree_.indexOf(variable->getTypeSpecStartLoc())])
      keep(sibling);
  for (const Expr* value : values_.lookup(representativeOf(declaration)))
    keepSourceOf(value);
}

void DoubleStorage::keepSourceOf(const Expr* value) {
  value = value->IgnoreParens();
  if (!isDouble(value->getType()))
    return;
  if (const auto* cast = dyn_cast<CastExpr>(value)) {
    keepSourceOf(cast->getSubExpr());
  } else if (const ValueDecl* variable = variableOf(value)) {
    keep(variable);
  } else if (const auto* choice = dyn_cast<ConditionalOperator>(value)) {
    keepSourceOf(choice->getTrueExpr());
    keepSourceOf(choice->getFalseExpr());
  } else if (const auto* binary = dyn_cast<BinaryOperator>(value);
             binary && binary->getOpcode() == BO_Assign) {
    keepSourceOf(binary->getLHS());
  } else if (const auto* call = dyn_cast<CallExpr>(value);
             call && builtinName(tree_, call).empty() && call->getDirectCallee() &&
             call->getDirectCallee()->isDefined()) {
    keep(call->getDirectCallee());
  }
}

bool DoubleStorage::keepsBits(const ValueDecl* declaration) const {
  return kept_.contains(representativeOf(declaration));
}

bool DoubleStorage::keepsBits(const Expr* object) const {
  if (!isDouble(object->getType()) || !object->isLValue())
    return false;
  const ValueDecl* variable = variableOf(object);
  return variable ? keepsBits(variable) : !isa<CompoundLiteralExpr>(wholeOf(object));
}

} // namespace clmend
