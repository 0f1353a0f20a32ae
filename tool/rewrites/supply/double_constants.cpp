#include "rewrites/supply/double_constants.h"

#include "analysis/double_storage.h"
#include "frontend/types.h"

#include <clang/AST/TypeLoc.h>

namespace clmend {

using namespace clang;

namespace {

bool involvesDouble(const Stmt* node) {
  const auto* value = dyn_cast_or_null<Expr>(node);
  return value && (isDouble(value->getType()) || llvm::any_of(value->children(), involvesDouble));
}

/// A double is spelled as its bits.
std::string literalOf(const APValue& value, QualType type) {
  if (value.isVector()) {
    std::vector<std::string> lanes;
    for (const unsigned lane : llvm::seq(value.getVectorLength()))
      lanes.push_back(literalOf(value.getVectorElt(lane), elementOf(type)));
    return "(" + (isDouble(type) ? "ulong" + lanesText(type) : spellType(type)) + ")(" +
           join(lanes, ", ") + ")";
  }
  if (value.isInt())
    return "(" + spellType(type) + ")0x" + llvm::utohexstr(value.getInt().getZExtValue()) + "UL";
  const llvm::APFloat& number = value.getFloat();
  if (isDouble(type))
    return "0x" + llvm::utohexstr(number.bitcastToAPInt().getZExtValue()) + "UL";
  if (!number.isFinite())
    return number.isNaN() ? "NAN" : number.isNegative() ? "-INFINITY" : "INFINITY";
  std::array<char, 64> digits = {};
  number.convertToHexString(digits.data(), 0, false, llvm::APFloat::rmNearestTiesToEven);
  return std::string(digits.data()) + "f";
}

} // namespace

void foldDoubles(Editor& editor, const Expr* initialiser) {
  const auto* literal = dyn_cast<CompoundLiteralExpr>(initialiser->IgnoreParenImpCasts());
  if (literal && literal->getType()->isAggregateType())
    initialiser = literal->getInitializer();
  if (const auto* list = dyn_cast<InitListExpr>(initialiser)) {
    for (const Expr* part : list->inits())
      foldDoubles(editor, part);
    return;
  }
  if (!isNumeric(initialiser->getType()) || isa<ImplicitValueInitExpr>(initialiser) ||
      !involvesDouble(initialiser))
    return;
  const Span span = editor.spanOf(initialiser);
  if (Expr::EvalResult result; initialiser->EvaluateAsRValue(result, editor.tree().context()))
    editor.replace(span, literalOf(result.Val, initialiser->getType()));
  else
    editor.refuse(span.first, "this constant cannot be worked out without doubles");
}

void foldDoublesInLengths(Editor& editor, const Decl* declaration) {
  const auto* alias = dyn_cast<TypedefNameDecl>(declaration);
  const auto* declarator = dyn_cast<DeclaratorDecl>(declaration);
  const TypeSourceInfo* written = alias        ? alias->getTypeSourceInfo()
                                  : declarator ? declarator->getTypeSourceInfo()
                                               : nullptr;
  for (TypeLoc type = written ? written->getTypeLoc() : TypeLoc(); type;
       type = type.getNextTypeLoc())
    if (const auto array = type.getAs<ArrayTypeLoc>(); array && array.getSizeExpr())
      foldDoubles(editor, array.getSizeExpr());
}

} // namespace clmend
