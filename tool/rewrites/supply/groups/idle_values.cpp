#include "rewrites/supply/groups/idle_values.h"

#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/supply/groups/collectives.h"

namespace clmend {

using namespace clang;

namespace {

/// Whether it is safe even on the indeterminate values that an idle work-item has. The compiler
/// sees more in `get_local_id(0) * 4` than in a choice between that and zero.
bool isSafeOnAnything(const Tree& tree, const Stmt* node) {
  if (const auto* call = dyn_cast<CallExpr>(node))
    return builtinName(tree, call).starts_with("get_") &&
           llvm::all_of(call->arguments(),
                        [&](const Expr* each) { return each->isEvaluatable(tree.context()); });
  const auto* binary = dyn_cast<BinaryOperator>(node);
  const bool divides = binary && (binary->getOpcode() == BO_Div || binary->getOpcode() == BO_Rem);
  return !variableChangedBy(node) && !isa<AbstractConditionalOperator>(node) &&
         !(binary && binary->isLogicalOp()) &&
         !(divides && !isa<IntegerLiteral>(binary->getRHS()->IgnoreParenImpCasts())) &&
         llvm::all_of(node->children(),
                      [&](const Stmt* child) { return !child || isSafeOnAnything(tree, child); });
}

void guardValue(Editor& editor, const Expr* value) {
  const QualType type = value->getType();
  const Span span = editor.spanOf(value);
  const std::string choice = std::string(waitName) + " ? " + spellZero(type) + " : (";
  // A narrow integer would be promoted, and select another overload.
  if (editor.tree().context().isPromotableIntegerType(type))
    editor.wrap(span, "(" + spellType(type) + ")(" + choice, "))");
  else if (isNumeric(type) || type->isPointerType() || type->isRecordType())
    editor.wrap(span, choice, ")");
}

void guardInitialiser(Editor& editor, const Divergence& divergence, const Expr* value) {
  if (divergence.isShared(value) ||
      (divergence.isHarmless(value) && isSafeOnAnything(editor.tree(), value)))
    return;
  const auto* list = dyn_cast<InitListExpr>(value);
  // The list that stands for a vector literal has no braces.
  if (!list || !editor.token(editor.spanOf(list).first).is("{")) {
    guardValue(editor, value);
    return;
  }
  for (const Expr* item : (list->getSyntacticForm() ? list->getSyntacticForm() : list)->inits()) {
    const auto* designated = dyn_cast<DesignatedInitExpr>(item);
    guardInitialiser(editor, divergence, designated ? designated->getInit() : item);
  }
}

} // namespace

std::string spellZero(QualType type) {
  return "(" + spellType(type) + (type->isRecordType() ? "){0}" : ")0");
}

void guardDeclarations(Editor& editor, const Divergence& divergence, const DeclStmt* declarations) {
  for (const Decl* declaration : declarations->decls()) {
    const auto* variable = dyn_cast<VarDecl>(declaration);
    const Expr* value = variable && isPrivateVariable(variable) ? variable->getInit() : nullptr;
    if (!value)
      continue;
    const std::string name = variable->getNameAsString();
    if (divergence.meets(value->IgnoreImpCasts()))
      guardArguments(editor, divergence, cast<CallExpr>(value->IgnoreImpCasts()));
    // There is no ?: for events.
    else if (value->getType()->isEventT() && !divergence.isHarmless(value))
      editor.wrap(editor.spanOf(value), "((void)(" + std::string(waitName) + " || (" + name + " = ",
                  ", 0)), " + name + ")");
    else
      guardInitialiser(editor, divergence, value);
  }
}

void guardArguments(Editor& editor, const Divergence& divergence, const CallExpr* meeting) {
  for (const Expr* argument : meeting->arguments()) {
    // A struct may be passed with indeterminate members, and a scalar may not.
    const bool isPlainCopy =
        argument->getType()->isRecordType() && isa<DeclRefExpr>(argument->IgnoreParenImpCasts());
    if (!isPlainCopy && !divergence.isShared(argument))
      guardValue(editor, argument);
  }
}

void guardEffects(Editor& editor, const Divergence& divergence, const Expr* effects) {
  if (!divergence.isShared(effects))
    editor.wrap(editor.spanOf(effects), "(void)(" + std::string(waitName) + " || (", ", 0))");
}

} // namespace clmend
