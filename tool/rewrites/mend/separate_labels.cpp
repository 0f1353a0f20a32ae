// Before C23 a label must be followed by a statement, and a declaration or a closing brace is none.
#include "edit/editor.h"
#include "rewrites/registry.h"

namespace clmend {

using namespace clang;

void separateLabels(Editor& editor) {
  for (const Stmt* statement : editor.tree().all<Stmt>()) {
    const auto* label = dyn_cast<LabelStmt>(statement);
    const auto* choice = dyn_cast<SwitchCase>(statement);
    if (!label && !choice)
      continue;
    const size_t colon = label ? editor.tree().indexOf(label->getIdentLoc()) + 1
                               : editor.tree().indexOf(choice->getColonLoc());
    if (!editor.token(colon).is(":") ||
        (!isa_and_nonnull<DeclStmt>(label ? label->getSubStmt() : choice->getSubStmt()) &&
         !editor.token(colon + 1).is("}")))
      continue;
    editor.insertAfter(Span::at(colon), ";");
    editor.warn(colon, "added an empty statement, which this label needs before C23");
  }
}

} // namespace clmend
