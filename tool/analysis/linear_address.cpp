#include "analysis/linear_address.h"

namespace clmend {

using namespace clang;

namespace {

class AddressReader {
public:
  AddressReader(const Tree& tree, const Tokens& tokens,
                const llvm::DenseSet<const VarDecl*>& changed)
      : tree_(tree), tokens_(tokens), changed_(changed) {}

  void addObject(const Expr* object) {
    object = object->IgnoreParens();
    const auto* unary = dyn_cast<UnaryOperator>(object);
    if (const auto* name = dyn_cast<DeclRefExpr>(object)) {
      address.base = dyn_cast<VarDecl>(name->getDecl());
    } else if (const auto* element = dyn_cast<ArraySubscriptExpr>(object)) {
      element->getBase()->isGLValue() ? addObject(element->getBase())
                                      : addPointer(element->getBase());
      addNumber(element->getIdx(), bytesOf(element->getType()));
    } else if (const auto* member = dyn_cast<MemberExpr>(object)) {
      member->isArrow() ? addPointer(member->getBase()) : addObject(member->getBase());
      address.constant +=
          static_cast<std::int64_t>(tree_.context().getFieldOffset(member->getMemberDecl()) / 8);
    } else if (const auto* lanes = dyn_cast<ExtVectorElementExpr>(object)) {
      lanes->isArrow() ? addPointer(lanes->getBase()) : addObject(lanes->getBase());
    } else if (unary && unary->getOpcode() == UO_Deref) {
      addPointer(unary->getSubExpr());
    }
  }

  LinearAddress address;

private:
  std::int64_t bytesOf(QualType type) const {
    return type->isIncompleteType() ? 1 : tree_.context().getTypeSizeInChars(type).getQuantity();
  }

  const Expr* lastingValueOf(const Expr* value) {
    const auto* name = dyn_cast<DeclRefExpr>(value);
    const auto* variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    // Each may name the last several times.
    return variable && !changed_.contains(variable) && ++expansions_ < 64 ? variable->getInit()
                                                                          : nullptr;
  }

  void addPointer(const Expr* pointer) {
    pointer = pointer->IgnoreParenCasts();
    const auto* sum = dyn_cast<BinaryOperator>(pointer);
    const auto* unary = dyn_cast<UnaryOperator>(pointer);
    const auto* name = dyn_cast<DeclRefExpr>(pointer);
    if (pointer->getType()->isArrayType()) {
      addObject(pointer);
    } else if (unary && unary->getOpcode() == UO_AddrOf) {
      addObject(unary->getSubExpr());
    } else if (sum && sum->isAdditiveOp() && sum->getType()->isPointerType()) {
      const bool startsWithPointer = sum->getLHS()->getType()->isPointerType();
      addPointer(startsWithPointer ? sum->getLHS() : sum->getRHS());
      addNumber(startsWithPointer ? sum->getRHS() : sum->getLHS(),
                bytesOf(sum->getType()->getPointeeType()) * (sum->getOpcode() == BO_Sub ? -1 : 1));
    } else if (name && isa<ParmVarDecl>(name->getDecl()) &&
               !changed_.contains(cast<VarDecl>(name->getDecl()))) {
      address.base = cast<VarDecl>(name->getDecl());
    } else if (const Expr* value = lastingValueOf(pointer)) {
      addPointer(value);
    } else {
      addTerm(pointer, 1);
    }
  }

  /// Only small ones, whose products cannot overflow.
  std::optional<std::int64_t> constantOf(const Expr* number, std::int64_t factor) const {
    constexpr std::int64_t limit = 1 << 24;
    Expr::EvalResult result;
    if (!number->EvaluateAsInt(result, tree_.context()) || std::abs(factor) > limit ||
        result.Val.getInt() > limit || result.Val.getInt() < -limit)
      return std::nullopt;
    return result.Val.getInt().getExtValue() * factor;
  }

  void addNumber(const Expr* number, std::int64_t factor) {
    number = number->IgnoreParenCasts();
    if (const auto constant = constantOf(number, factor))
      address.constant += *constant;
    else if (const Expr* value = lastingValueOf(number))
      addNumber(value, factor);
    else if (const auto* binary = dyn_cast<BinaryOperator>(number);
             !binary || !addOperands(binary, factor))
      addTerm(number, factor);
  }

  bool addOperands(const BinaryOperator* binary, std::int64_t factor) {
    const auto [left, right] = std::pair(binary->getLHS(), binary->getRHS());
    const BinaryOperatorKind operation = binary->getOpcode();
    if (binary->isAdditiveOp()) {
      addNumber(left, factor);
      addNumber(right, operation == BO_Sub ? -factor : factor);
      return true;
    }
    for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)})
      if (const auto product = operation == BO_Mul ? constantOf(one, factor) : std::nullopt) {
        addNumber(other, *product);
        return true;
      }
    address.merges |= llvm::is_contained({BO_Div, BO_Rem, BO_Shr, BO_And}, operation);
    return false;
  }

  void addTerm(const Expr* term, std::int64_t factor) {
    address.terms[spell(tokens_, tree_.spanOf(term))] += factor;
  }

  const Tree& tree_;
  const Tokens& tokens_;
  const llvm::DenseSet<const VarDecl*>& changed_;
  int expansions_ = 0;
};

} // namespace

LinearAddress LinearAddress::of(const Tree& tree, const Tokens& tokens, const Expr* object,
                                const llvm::DenseSet<const VarDecl*>& changed) {
  AddressReader reader(tree, tokens, changed);
  reader.addObject(object);
  return std::move(reader.address);
}

} // namespace clmend
