#include "analysis/address_origins.h"

namespace clmend {

using namespace clang;

AddressOrigins::AddressOrigins(const Tree& tree) : context_(tree.context()) {
  for (const auto* variable : tree.all<VarDecl>())
    if (variable->isLocalVarDecl() && variable->hasLocalStorage())
      values_[variable].assign(variable->hasInit() ? 1 : 0, variable->getInit());
  const auto variableAt = [&](const Expr* object) {
    const auto* name = dyn_cast<DeclRefExpr>(object->IgnoreParens());
    return values_.find(name ? name->getDecl() : nullptr);
  };
  for (const auto* unary : tree.all<UnaryOperator>())
    if (const auto variable = variableAt(unary->getSubExpr());
        unary->getOpcode() == UO_AddrOf && variable != values_.end())
      values_.erase(variable);
  for (const auto* binary : tree.all<BinaryOperator>())
    if (const auto variable = variableAt(binary->getLHS());
        binary->isAssignmentOp() && variable != values_.end())
      variable->second.push_back(binary);
}

std::optional<AddressOrigins::Pointers> AddressOrigins::ofAny(ArrayRef<const Expr*> integers) {
  Pointers all;
  for (const Expr* integer : integers) {
    const std::optional<Pointers> pointers = of(integer);
    if (!pointers)
      return std::nullopt;
    for (const Expr* pointer : *pointers)
      if (!llvm::is_contained(all, pointer))
        all.push_back(pointer);
  }
  return all;
}

std::optional<AddressOrigins::Pointers> AddressOrigins::ofVariable(const Decl* variable) {
  const auto values = values_.find(variable);
  if (values == values_.end())
    return std::nullopt;
  if (const auto known = found_.find(variable); known != found_.end())
    return known->second;
  // What a variable takes from itself adds nothing.
  if (!entered_.insert(variable).second)
    return Pointers{nullptr};
  std::optional<Pointers> pointers = ofAny(values->second);
  entered_.erase(variable);
  // One that is changed, but never given an address, is built from plain numbers.
  if (pointers && entered_.empty() && std::erase(*pointers, nullptr) > 0 && pointers->empty())
    pointers.reset();
  if (!pointers || !llvm::is_contained(*pointers, nullptr))
    found_[variable] = pointers;
  return pointers;
}

/// An address and an offset or a mask make an address. Two addresses make none.
std::optional<AddressOrigins::Pointers>
AddressOrigins::ofOperation(const BinaryOperator* operation) {
  const BinaryOperatorKind kind =
      operation->isCompoundAssignmentOp()
          ? BinaryOperator::getOpForCompoundAssignment(operation->getOpcode())
          : operation->getOpcode();
  if (kind == BO_Assign || kind == BO_Comma)
    return of(operation->getRHS());
  const std::optional<Pointers> left = of(operation->getLHS());
  const std::optional<Pointers> right = of(operation->getRHS());
  const auto isAddress = [](const std::optional<Pointers>& pointers) {
    return pointers && !pointers->empty();
  };
  const bool isCommutative = llvm::is_contained({BO_Add, BO_Mul, BO_And, BO_Or, BO_Xor}, kind);
  if (isAddress(left) == isAddress(right) ||
      !(isCommutative ||
        (isAddress(left) && llvm::is_contained({BO_Sub, BO_Div, BO_Shl, BO_Shr}, kind))))
    return std::nullopt;
  const Expr* other = isAddress(left) ? operation->getRHS() : operation->getLHS();
  // A mask that keeps only low bits leaves an offset.
  if (Expr::EvalResult mask; kind == BO_And && other->EvaluateAsInt(mask, context_) &&
                             mask.Val.getInt().isNonNegative() &&
                             mask.Val.getInt().getActiveBits() < 32)
    return std::nullopt;
  return isAddress(left) ? left : right;
}

std::optional<AddressOrigins::Pointers> AddressOrigins::of(const Expr* integer) {
  integer = integer->IgnoreParens();
  if (const auto* cast = dyn_cast<CastExpr>(integer))
    return cast->getCastKind() == CK_PointerToIntegral ? Pointers{cast->getSubExpr()}
                                                       : of(cast->getSubExpr());
  if (const auto* name = dyn_cast<DeclRefExpr>(integer))
    return ofVariable(name->getDecl());
  if (const auto* unary = dyn_cast<UnaryOperator>(integer);
      unary && unary->isIncrementDecrementOp())
    return of(unary->getSubExpr());
  if (const auto* operation = dyn_cast<BinaryOperator>(integer))
    return ofOperation(operation);
  if (const auto* choice = dyn_cast<ConditionalOperator>(integer))
    return ofAny({choice->getTrueExpr(), choice->getFalseExpr()});
  const auto* literal = dyn_cast<IntegerLiteral>(integer);
  return literal && literal->getValue().isZero() ? std::optional(Pointers()) : std::nullopt;
}

} // namespace clmend
