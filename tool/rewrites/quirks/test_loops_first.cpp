// With the quirk unmasked-do-loops, a work-item that has left a `do` loop sees the vectors of the
// turns that others still make. A loop that is left at its top has no such values.
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

bool computesVector(const Stmt* node) {
  const auto* value = dyn_cast_or_null<Expr>(node);
  return node && ((value && lanesOf(value->getType()) > 1) ||
                  llvm::any_of(node->children(), computesVector));
}

} // namespace

void testLoopsFirst(Editor& editor) {
  NameMaker names(editor.tokens());
  for (const auto* loop : editor.tree().all<DoStmt>()) {
    const size_t first = editor.spanOf(loop).first;
    if (editor.token(first).isInLibrary || !computesVector(loop) ||
        loop->getCond()->isEvaluatable(editor.tree().context()))
      continue;
    // The copy of the condition may hold another such loop.
    editor.runAgain();
    const std::string again = names.make("clmend_again");
    Tokens head = tokenise("for (int " + again + " = 1; " + again + "; " + again + " = (");
    llvm::append_range(head, editor.copy(editor.spanOf(loop->getCond())));
    llvm::append_range(head, tokenise(") != 0) {"));
    editor.replace(Span::at(first), std::move(head));
    // The braces keep an `else` that follows from an `if` in the body.
    editor.replace({editor.tree().indexOf(loop->getWhileLoc()), editor.spanOf(loop).end + 1}, "}");
    editor.warn(first, "made this a for loop, in which the driver keeps vectors apart");
  }
}

} // namespace clmend
