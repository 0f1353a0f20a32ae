#include "rewrites/supply/double_constants.h"

#include "analysis/double_storage.h"
#include "edit/constants.h"
#include "frontend/types.h"

#include <clang/AST/TypeLoc.h>

namespace clmend {

using namespace clang;

namespace {

bool involvesDouble(const Stmt* node) {
  const auto* value = dyn_cast_or_null<Expr>(node);
  return value && (isDouble(value->getType()) || llvm::any_of(value->children(), involvesDouble));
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
    editor.replace(span, spellConstant(result.Val, initialiser->getType(), BuiltinType::Double));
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
