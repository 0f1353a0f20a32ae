// A device without double precision takes `0.5` as a float, with a warning. Saying so makes the
// kernel build under -Werror, and compute the same everywhere.
#include "rewrites/pipeline.h"
#include "rewrites/syntax/expressions.h"

namespace clmend {

void narrowDoubleLiterals(Editor& editor) {
  if (!editor.lacks(capability::fp64) && !editor.demotesDoubles())
    return;
  std::optional<size_t> first;
  for (size_t index = 0; index < editor.tokens().size(); ++index) {
    const Token& token = editor.token(index);
    const bool isConstant =
        token.is("M_E", "M_LOG2E", "M_LOG10E", "M_LN2", "M_LN10", "M_PI", "M_PI_2", "M_PI_4",
                 "M_1_PI", "M_2_PI", "M_2_SQRTPI", "M_SQRT2", "M_SQRT1_2");
    if (!isConstant && (!isFloatingLiteral(token) || llvm::isAlpha(token.text.back())))
      continue;
    editor.replace(Span::at(index), token.text + (isConstant ? "_F" : "f"));
    first = first.value_or(index);
  }
  if (first)
    editor.warn(
        *first,
        "made this and any other double literals float, as a device without double precision does");
}

} // namespace clmend
