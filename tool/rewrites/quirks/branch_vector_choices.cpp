// Clang selects between two constants with no branch. With the quirk invalid-vector-selects, that
// fails the build if they are vectors and the condition is not.
#include "edit/editor.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {

using namespace clang;

void branchVectorChoices(Editor& editor) {
  editor.dependOnTypes();
  const auto isConstant = [&](const Expr* value) {
    return value->isEvaluatable(editor.tree().context());
  };
  for (const auto* choice : editor.tree().all<ConditionalOperator>()) {
    if (lanesOf(choice->getType()) == 1 || lanesOf(choice->getCond()->getType()) > 1 ||
        isConstant(choice->getCond()) || !isConstant(choice->getTrueExpr()) ||
        !isConstant(choice->getFalseExpr()))
      continue;
    const std::string same =
        editor.instantiate("clmend_same_Vector", {{"Vector", spellType(choice->getType())}});
    editor.wrap(editor.spanOf(choice->getFalseExpr()), same + "(", ")");
    editor.warn(editor.tree().indexOf(choice->getQuestionLoc()),
                "made this choice between constant vectors a branch, which the driver can build");
  }
}

} // namespace clmend
