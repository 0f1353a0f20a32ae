// A float may not be the condition of `?:`, nor before OpenCL C 1.2 an operand of `!`, `&&` or
// `||`.
#include "edit/expressions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

void compareWithZero(Editor& editor, Span value) {
  const bool isBare = isPrimary(editor.tokens(), value);
  editor.wrap(value, isBare ? "(" : "((", isBare ? " != 0)" : ") != 0)");
  editor.warn(value.first, "compared this condition with zero");
}

} // namespace

void compareConditions(Editor& editor) {
  const auto needsComparing = [](QualType type) {
    return elementOf(type)->isFloatingType() || type->isPointerType();
  };
  for (const Problem& problem : editor.tree().problems()) {
    if (problem.ranges.empty() || problem.types.empty())
      continue;
    const Token& operation = editor.token(problem.at);
    if (problem.is(diag::err_typecheck_cond_expect_nonfloat)) {
      if (lanesOf(problem.types[0]) > 1)
        editor.refuse(problem.at, "a floating-point vector is no condition; write '!= 0' to test "
                                  "values, or as_int to test sign bits");
      else
        compareWithZero(editor, problem.ranges[0]);
    } else if ((problem.is(diag::err_typecheck_unary_expr) && operation.is("!")) ||
               (problem.is(diag::err_typecheck_invalid_operands) && operation.is("&&", "||"))) {
      for (const auto [operand, type] : llvm::zip(problem.ranges, problem.types))
        if (needsComparing(type))
          compareWithZero(editor, operand);
    }
  }
}

} // namespace clmend
