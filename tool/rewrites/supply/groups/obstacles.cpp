// The control flow that predication has no form for.
#include "edit/functions.h"
#include "rewrites/supply/groups/collectives.h"
#include "rewrites/supply/groups/gathering.h"

namespace clmend {
namespace {

using namespace clang;

/// Whether the jump lands inside a statement that has a condition of its own.
bool entersMidway(const Tree& tree, const Jump& jump) {
  if (!isa<LabelStmt, SwitchCase>(jump.target))
    return false;
  for (const Stmt* outer = tree.parentOf(jump.target);
       outer && !tree.spanOf(outer).covers(Span::at(jump.from)); outer = tree.parentOf(outer))
    if (!isa<CompoundStmt>(outer) && !prefixedBy(outer))
      return true;
  return false;
}

/// Statement expressions with meetings are taken apart, and no others.
bool leavesExpression(const Tree& tree, const Divergence& divergence, const Jump& jump) {
  for (const Stmt* outer = jump.source; outer; outer = tree.parentOf(outer))
    if (isa<StmtExpr>(outer) && !tree.spanOf(outer).covers(jump.extent) &&
        !divergence.holdsMeeting(tree.spanOf(outer)))
      return true;
  return false;
}

} // namespace

std::optional<std::pair<size_t, std::string>> obstacleTo(const Editor& editor,
                                                         const Divergence& divergence) {
  const Tree& tree = editor.tree();
  for (const Jump& jump : divergence.jumps()) {
    if (!divergence.isMasked(jump.extent) || divergence.takingOf(jump) == Divergence::Taking::Free)
      continue;
    if (jump.to <= jump.from)
      return {{jump.from, "a goto that leads back; write a loop"}};
    if (entersMidway(tree, jump))
      return {{jump.to, "a label that is reached from outside its if or loop"}};
    if (leavesExpression(tree, divergence, jump))
      return {{jump.from, "a jump out of a statement expression"}};
  }
  for (const auto* value : tree.all<Expr>())
    if (isa<BinaryConditionalOperator, BlockExpr, GenericSelectionExpr, ChooseExpr>(value) &&
        divergence.holdsMeeting(tree.spanOf(value)) && divergence.isMasked(tree.spanOf(value)))
      return {{tree.spanOf(value).first, "an expression of this kind"}};
  for (const auto* assembly : tree.all<AsmStmt>())
    if (divergence.holdsMeeting(tree.spanOf(assembly)) &&
        divergence.isMasked(tree.spanOf(assembly)))
      return {{tree.spanOf(assembly).first, "an operand of asm; put it in a variable"}};
  const auto gathered = gatheredFunctions(tree);
  for (const FunctionDecl* function : divergence.functions()) {
    if (isKernel(function) && divergence.isEnteredIdle(function))
      return {{tree.nameOf(function), "a call of this kernel that only some make"}};
    if (gathered.contains(function) && divergence.isMasked(tree.spanOf(function)))
      return {{tree.nameOf(function), "this function, which was rewritten for that already"}};
  }
  return std::nullopt;
}

} // namespace clmend
