// Clang folds `as_uchar4(36u)` to a cast of a vector with one lane, which SPIR-V does not have. And
// Mesa loses the last lane when it folds a cast from 64 bits to four times 16.
#include "edit/editor.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

/// False in the initialiser of what lives as long as the program.
bool mayHaveCalls(const Tree& tree, const Stmt* node) {
  while (tree.parentOf(node))
    node = tree.parentOf(node);
  const VarDecl* variable = tree.variableInitialisedBy(node);
  return tree.functionOf(node) && (!variable || variable->hasLocalStorage());
}

/// Clang's code generator sees through more than its evaluator does.
bool mayBeFolded(const ASTContext& context, const Expr* value) {
  value = value->IgnoreParens();
  if (value->isEvaluatable(context, Expr::SE_AllowSideEffects))
    return true;
  if (const auto* binary = dyn_cast<BinaryOperator>(value);
      binary && (binary->getOpcode() == BO_Assign || binary->isCommaOp()))
    return mayBeFolded(context, binary->getRHS());
  return isa<AsTypeExpr, CastExpr, UnaryOperator, BinaryOperator, ConditionalOperator,
             ExtVectorElementExpr>(value) &&
         llvm::all_of(value->children(),
                      [&](const Stmt* part) { return mayBeFolded(context, cast<Expr>(part)); });
}

} // namespace

void splitBitcasts(Editor& editor) {
  editor.dependOnTypes();
  const ASTContext& context = editor.tree().context();
  for (const auto* bitcast : editor.tree().all<AsTypeExpr>()) {
    const Expr* bits = bitcast->getSrcExpr();
    const QualType from = bits->getType();
    const QualType to = bitcast->getType();
    std::string before;
    std::string after;
    if (context.getTypeSize(elementOf(from)) == 64 && context.getTypeSize(elementOf(to)) == 16) {
      before = "as_uint" + std::to_string(context.getTypeSize(from) / 32) + "(";
      after = ")";
    }
    const bool isConstant = lanesOf(from) == 1 && lanesOf(to) > 1 && mayBeFolded(context, bits);
    if ((before.empty() && !isConstant) || !mayHaveCalls(editor.tree(), bitcast))
      continue;
    if (isConstant) {
      before += editor.instantiate("clmend_same_Vector", {{"Vector", spellType(from)}}) + "(";
      after += ")";
    }
    // Clang's as_type is a macro, which adds a pair of parentheses.
    const auto* enclosed = dyn_cast<ParenExpr>(bits->IgnoreImpCasts());
    const Span operand = editor.spanOf(enclosed ? enclosed->getSubExpr() : bits);
    editor.wrap(operand, before, after);
    editor.warn(operand.first, "split this cast, which the driver's compiler may fold wrongly");
  }
}

} // namespace clmend
