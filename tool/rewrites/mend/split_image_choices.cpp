// An image may not be an operand of `?:`, though newer compilers let it be. A call that takes such
// a choice becomes a choice between two calls.
#include "edit/functions.h"
#include "rewrites/registry.h"

namespace clmend {

using namespace clang;

void splitImageChoices(Editor& editor) {
  if (editor.provisionOf("image2d").support() != Support::Native)
    return; // Lowered images are plain values.
  Span done;
  for (const auto* call : editor.tree().all<CallExpr>()) {
    const auto argument = llvm::find_if(call->arguments(), [](const Expr* each) {
      return each->getType()->isImageType() &&
             isa<ConditionalOperator>(each->IgnoreParenImpCasts());
    });
    // What is within a split call waits for the next round.
    const Span whole = editor.spanOf(call);
    if (argument == call->arg_end() || done.covers(whole))
      continue;
    done = whole;
    const auto* choice = cast<ConditionalOperator>((*argument)->IgnoreParenImpCasts());
    const Span chosen = editor.spanOf(*argument);
    const auto callWith = [&](const Expr* image) {
      return editor.text({whole.first, chosen.first}) + " " + editor.text(editor.spanOf(image)) +
             editor.text({chosen.end, whole.end});
    };
    editor.freeze(whole);
    // After a cast, parentheses would start a vector literal.
    const bool followsCast =
        editor.token(whole.first - 1).is(")") && editor.token(whole.end).is(".", "[");
    editor.replace(whole, (followsCast ? "+(" : "(") +
                              editor.text(editor.spanOf(choice->getCond())) + " ? " +
                              callWith(choice->getTrueExpr()) + " : " +
                              callWith(choice->getFalseExpr()) + ")");
    editor.warn(chosen.first, "made this choice between images a choice between calls");
  }
}

} // namespace clmend
