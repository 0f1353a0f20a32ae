// A vector's lane may be neither subscripted nor pointed at. Both go through a pointer to its
// element.
#include "edit/expressions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

std::string pointerTo(const std::string& type, QualType place) {
  const std::string space = spellSpace(place.getAddressSpace());
  return "(" + space + (space.empty() ? "" : " ") + (place.isConstQualified() ? "const " : "") +
         (place.isVolatileQualified() ? "volatile " : "") + type + "*)";
}

void mendSubscript(Editor& editor, const ArraySubscriptExpr* subscript) {
  const Expr* vector = subscript->getBase()->IgnoreImpCasts();
  const Span base = editor.spanOf(vector);
  const Span brackets{base.end, editor.spanOf(subscript).end};
  const Expr* index = subscript->getIdx();
  const Expr* whole = subscript;
  Expr::EvalResult lane;
  const bool isAddressed = editor.token(editor.spanOf(subscript).first - 1).is("&");
  if (brackets.size() == 3 && !isAddressed && index->getBeginLoc().isFileID() &&
      index->EvaluateAsInt(lane, editor.tree().context()) &&
      lane.Val.getInt().ult(lanesOf(vector->getType())) &&
      editor.token(brackets.first + 1).location.isFileID()) {
    editor.replace(brackets, ".s" + llvm::utohexstr(lane.Val.getInt().getZExtValue(), true));
  } else if (vector->isLValue() &&
             !isa<ExtVectorElementExpr, CompoundLiteralExpr>(vector->IgnoreParens())) {
    editor.wrap(base,
                "(" + pointerTo(spellType(elementOf(vector->getType())), vector->getType()) + "&",
                ")");
  } else if (isa_and_nonnull<ImplicitCastExpr>(parentPastParentheses(editor.tree(), whole)) ||
             !subscript->isLValue()) {
    const std::string function = editor.instantiate(
        "clmend_lane_of_Vector", {{"Vector", spellType(vector->getType())},
                                  {"Element", spellType(elementOf(vector->getType()))}});
    editor.insertBefore(editor.spanOf(subscript), function + "(");
    editor.replace(Span::at(brackets.first), ", ");
    editor.replace(Span::at(brackets.last()), ")");
  } else {
    editor.refuse(
        brackets.first,
        "cannot assign through a subscript of a swizzle; name the lanes of the whole vector");
    return;
  }
  editor.warn(brackets.first, "rewrote the subscript of a vector");
}

void mendAddressOfLanes(Editor& editor, size_t ampersand, const ExtVectorElementExpr* swizzle) {
  SmallVector<uint32_t> lanes;
  swizzle->getEncodedElementAccess(lanes);
  const ExtVectorElementExpr* innermost = swizzle;
  while (const auto* inner = dyn_cast<ExtVectorElementExpr>(innermost->getBase())) {
    SmallVector<uint32_t> outer;
    inner->getEncodedElementAccess(outer);
    for (uint32_t& lane : lanes)
      lane = outer[lane];
    innermost = inner;
  }
  const bool isRun = llvm::equal(lanes, llvm::seq<uint32_t>(lanes[0], lanes[0] + lanes.size()));
  if (!isRun || lanes[0] % lanes.size() != 0 || lanes.size() == 3) {
    editor.refuse(
        ampersand,
        "these lanes are not a vector in memory; copy them to a variable, and point at that");
    return;
  }
  const Expr* base = innermost->getBase();
  const QualType place = innermost->isArrow() ? base->getType()->getPointeeType() : base->getType();
  editor.wrap(editor.spanOf(base),
              "*(" + pointerTo(spellType(swizzle->getType()), place) +
                  (innermost->isArrow() ? "" : "&"),
              " + " + std::to_string(lanes[0] / lanes.size()) + ")");
  editor.remove({editor.spanOf(base).end, editor.spanOf(swizzle).end});
  editor.warn(ampersand, "took this address through a pointer to the vector's elements");
}

} // namespace

void indexVectorLanes(Editor& editor) {
  editor.dependOnTypes();
  std::set<const Expr*> addressed;
  for (const Problem* problem : problemsOf(editor, diag::err_typecheck_address_of)) {
    const Expr* operand =
        problem->ranges.empty() ? nullptr : editor.tree().expressionAt(problem->ranges[0]);
    if (const auto* swizzle =
            operand ? dyn_cast<ExtVectorElementExpr>(operand->IgnoreParens()) : nullptr)
      mendAddressOfLanes(editor, problem->at, swizzle);
    else if (operand)
      addressed.insert(operand->IgnoreParens());
  }
  for (const auto* subscript : editor.tree().all<ArraySubscriptExpr>())
    if (!subscript->containsErrors() && subscript->getBase()->getType()->isVectorType() &&
        (!editor.isClangDriver() || addressed.contains(subscript)))
      mendSubscript(editor, subscript);
}

} // namespace clmend
