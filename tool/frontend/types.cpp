#include "frontend/types.h"

#include <cmath>

#include "frontend/builtin_names.h"

namespace clmend {

using namespace clang;

QualType elementOf(QualType type) {
  if (const auto* vector = type->getAs<VectorType>())
    type = vector->getElementType();
  if (const auto* enumeration = type->getAs<EnumType>();
      enumeration && enumeration->getDecl()->isComplete())
    type = enumeration->getDecl()->getPromotionType();
  return type.getCanonicalType().getUnqualifiedType();
}

QualType innermostOf(QualType type) {
  while (type->isPointerType() || type->isArrayType())
    type = QualType(type->getPointeeOrArrayElementType(), 0);
  return type;
}

unsigned lanesOf(QualType type) {
  const auto* vector = type->getAs<VectorType>();
  return vector ? vector->getNumElements() : 1;
}

std::string lanesText(QualType type) {
  return lanesOf(type) > 1 ? std::to_string(lanesOf(type)) : "";
}

bool isNumeric(QualType type) { return elementOf(type)->isRealType(); }

std::vector<clang::QualType> typesWithin(clang::QualType type) {
  std::vector<clang::QualType> types = {type};
  llvm::DenseSet<const clang::RecordDecl*> entered;
  for (size_t next = 0; next < types.size(); ++next)
    if (const auto* record = types[next]->getBaseElementTypeUnsafe()->getAsRecordDecl();
        record && entered.insert(record).second)
      for (const auto* field : record->fields())
        types.push_back(field->getType());
  return types;
}

std::string spellType(QualType type) {
  if (!isNumeric(type))
    return type.getUnqualifiedType().getAsString();
  std::string name = elementOf(type).getAsString();
  if (name == "_Bool")
    return "bool";
  if (name == "__fp16")
    name = "half";
  if (name == "signed char")
    name = "char";
  if (name.starts_with("unsigned ") && !name.ends_with("long long"))
    name.erase(1, name.find(' '));
  return lanesOf(type) > 1 ? name + std::to_string(lanesOf(type)) : name;
}

std::string spellSpace(LangAS space) {
  return space == LangAS::opencl_global     ? "__global"
         : space == LangAS::opencl_local    ? "__local"
         : space == LangAS::opencl_constant ? "__constant"
                                            : "";
}

LangAS spacePointedToBy(const ASTContext& context, const Expr* pointer) {
  const QualType given = pointer->IgnoreParenImpCasts()->getType();
  return context.getBaseElementType(given->isPointerType() ? given->getPointeeType() : given)
      .getAddressSpace();
}

std::string_view scalarNameOf(std::string_view word) {
  const std::string_view stem = word.substr(0, word.find_first_of("0123456789"));
  const bool isType =
      llvm::is_contained<std::string_view>({"", "2", "3", "4", "8", "16"},
                                           word.substr(stem.size())) &&
      llvm::is_contained<std::string_view>({"char", "uchar", "short", "ushort", "int", "uint",
                                            "long", "ulong", "half", "float", "double"},
                                           stem);
  return isType ? stem : "";
}

bool spellsDouble(const Token& token) {
  StringRef word = token.text;
  if (word.starts_with("convert_double"))
    return isBuiltinFunction(word);
  word.consume_front("as_");
  return (word.starts_with("double") && scalarNameOf(word) == "double") || isDoubleLimit(token);
}

bool isDoubleLimit(const Token& token) {
  return token.is("HUGE_VAL", "DBL_MAX", "DBL_MIN", "DBL_EPSILON");
}

bool isAddressSpace(const Token& token) {
  return token.is("global", "local", "constant", "private", "generic", "__global", "__local",
                  "__constant", "__private", "__generic");
}

bool preservesValues(const ASTContext& context, QualType from, QualType to) {
  from = elementOf(from);
  to = elementOf(to);
  if (from->isFloatingType())
    return to->isFloatingType() && context.getTypeSize(from) <= context.getTypeSize(to);
  const unsigned bits = context.getIntWidth(from) - (from->isSignedIntegerType() ? 1 : 0);
  if (to->isFloatingType())
    return bits <= llvm::APFloat::semanticsPrecision(context.getFloatTypeSemantics(to));
  return to->isSignedIntegerType()
             ? bits < context.getIntWidth(to)
             : !from->isSignedIntegerType() && bits <= context.getIntWidth(to);
}

bool isLiteral(const Expr* expression) {
  expression = expression->IgnoreParenImpCasts();
  if (const auto* unary = dyn_cast<UnaryOperator>(expression))
    return isLiteral(unary->getSubExpr());
  if (const auto* binary = dyn_cast<BinaryOperator>(expression))
    return isLiteral(binary->getLHS()) && isLiteral(binary->getRHS());
  if (const auto* choice = dyn_cast<ConditionalOperator>(expression))
    return isLiteral(choice->getTrueExpr()) && isLiteral(choice->getFalseExpr());
  if (const auto* reference = dyn_cast<DeclRefExpr>(expression))
    return isa<EnumConstantDecl>(reference->getDecl());
  return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, UnaryExprOrTypeTraitExpr>(
      expression);
}

bool isInRange(llvm::APFloat value, const llvm::fltSemantics& format) {
  bool isRounded = false;
  return (value.convert(format, llvm::APFloat::rmNearestTiesToEven, &isRounded) &
          (llvm::APFloat::opOverflow | llvm::APFloat::opUnderflow)) == 0;
}

/// A fraction or a round number is an approximation anyway, but 2147483647.0 is meant to the unit.
static bool keepsMeaning(llvm::APFloat value, const llvm::fltSemantics& format) {
  const double magnitude = std::abs(value.convertToDouble());
  const bool isCount = value.isInteger() && magnitude < 0x1p53 && std::fmod(magnitude, 10) != 0;
  bool isRounded = false;
  const bool fits = isInRange(value, format);
  value.convert(format, llvm::APFloat::rmNearestTiesToEven, &isRounded);
  return fits && !(isCount && isRounded);
}

bool literalFits(const ASTContext& context, const Expr* literal, QualType to, bool mayRound) {
  to = elementOf(to);
  // Each branch is taken as it is converted to the type of the whole.
  if (const auto* choice = dyn_cast<ConditionalOperator>(literal->IgnoreParens()))
    return literalFits(context, choice->getTrueExpr(), to, mayRound) &&
           literalFits(context, choice->getFalseExpr(), to, mayRound);
  if (literal->getType()->isFloatingType()) {
    llvm::APFloat value(0.0);
    return to->isFloatingType() &&
           (!literal->EvaluateAsFloat(value, context) ||
            (mayRound ? isInRange : keepsMeaning)(value, context.getFloatTypeSemantics(to)));
  }
  Expr::EvalResult result;
  if (!literal->EvaluateAsInt(result, context))
    return false;
  const llvm::APSInt& value = result.Val.getInt();
  if (to->isFloatingType()) {
    llvm::APFloat converted(context.getFloatTypeSemantics(to));
    return converted.convertFromAPInt(value, value.isSigned(),
                                      llvm::APFloat::rmNearestTiesToEven) == llvm::APFloat::opOK;
  }
  llvm::APSInt converted = value.extOrTrunc(context.getIntWidth(to));
  converted.setIsSigned(to->isSignedIntegerType());
  return llvm::APSInt::isSameValue(value, converted);
}

} // namespace clmend
