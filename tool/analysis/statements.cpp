#include "analysis/statements.h"

namespace clmend {

using namespace clang;

namespace {

/// The statement with whose last token this one ends.
const Stmt* lastPartOf(const Stmt* statement) {
  if (const auto* choice = dyn_cast<IfStmt>(statement))
    return choice->getElse() ? choice->getElse() : choice->getThen();
  if (const auto* choice = dyn_cast<SwitchStmt>(statement))
    return choice->getBody();
  return isa<ForStmt, WhileStmt>(statement) ? loopBodyOf(statement) : prefixedBy(statement);
}

/// Null for a statement that is no jump.
const Stmt* jumpTargetOf(const Tree& tree, const Stmt* jump) {
  if (const auto* named = dyn_cast<GotoStmt>(jump))
    return named->getLabel()->getStmt();
  if (isa<ReturnStmt>(jump))
    return tree.functionOf(jump)->getBody();
  if (!isa<BreakStmt, ContinueStmt>(jump))
    return nullptr;
  const Stmt* outer = tree.parentOf(jump);
  while (outer && !loopBodyOf(outer) && !(isa<SwitchStmt>(outer) && isa<BreakStmt>(jump)))
    outer = tree.parentOf(outer);
  return outer;
}

Span joined(Span one, Span other) {
  return {std::min(one.first, other.first), std::max(one.end, other.end)};
}

} // namespace

Span statementSpan(const Tree& tree, const Tokens& tokens, const Stmt* statement) {
  Span span = tree.spanOf(statement);
  if (const Stmt* last = lastPartOf(statement))
    span.end = statementSpan(tree, tokens, last).end;
  else if (!isa<CompoundStmt, DeclStmt, NullStmt>(statement) && span.end < tokens.size() &&
           tokens[span.end].is(";"))
    ++span.end;
  return span;
}

const Expr* conditionOf(const Stmt* statement) {
  if (const auto* choice = dyn_cast<IfStmt>(statement))
    return choice->getCond();
  if (const auto* choice = dyn_cast<SwitchStmt>(statement))
    return choice->getCond();
  if (const auto* loop = dyn_cast<WhileStmt>(statement))
    return loop->getCond();
  if (const auto* loop = dyn_cast<DoStmt>(statement))
    return loop->getCond();
  const auto* loop = dyn_cast<ForStmt>(statement);
  return loop ? loop->getCond() : nullptr;
}

const Stmt* loopBodyOf(const Stmt* statement) {
  if (const auto* loop = dyn_cast<WhileStmt>(statement))
    return loop->getBody();
  if (const auto* loop = dyn_cast<DoStmt>(statement))
    return loop->getBody();
  const auto* loop = dyn_cast<ForStmt>(statement);
  return loop ? loop->getBody() : nullptr;
}

const Stmt* prefixedBy(const Stmt* statement) {
  if (const auto* label = dyn_cast<LabelStmt>(statement))
    return label->getSubStmt();
  if (const auto* label = dyn_cast<SwitchCase>(statement))
    return label->getSubStmt();
  const auto* attributed = dyn_cast<AttributedStmt>(statement);
  return attributed ? attributed->getSubStmt() : nullptr;
}

StatementsByFunction statementsByFunction(const Tree& tree) {
  StatementsByFunction lists;
  for (const auto* statement : tree.all<Stmt>())
    if (const FunctionDecl* function = tree.functionOf(statement))
      lists[function].push_back(statement);
  return lists;
}

ControlFlow::ControlFlow(const Tree& tree, const Tokens& tokens,
                         const std::vector<const Stmt*>& statements) {
  const auto spanOf = [&](const Stmt* statement) { return statementSpan(tree, tokens, statement); };
  const auto addJump = [&](const Stmt* source, const Stmt* target) {
    const bool isLabel = isa<LabelStmt, SwitchCase>(target);
    const size_t from = spanOf(source).first;
    const size_t to = isLabel                     ? spanOf(target).first
                      : isa<ContinueStmt>(source) ? spanOf(loopBodyOf(target)).end
                                                  : spanOf(target).end;
    Span extent = to > from ? Span{from, to} : Span{to, spanOf(source).end};
    // Whoever jumps into the middle of something has passed by its condition.
    for (const Stmt* outer = target; isLabel && outer && !spanOf(outer).covers(Span::at(from));
         outer = tree.parentOf(outer))
      if (conditionOf(outer) || loopBodyOf(outer))
        extent = joined(extent, spanOf(outer));
    jumps.push_back({source, target, from, to, extent});
  };
  for (const Stmt* statement : statements) {
    if (const auto* loop = dyn_cast<ForStmt>(statement); loop && loop->getInit())
      repeats.push_back({spanOf(loop->getInit()).end, spanOf(loop).end});
    else if (loopBodyOf(statement))
      repeats.push_back(spanOf(statement));
    else if (const auto* choice = dyn_cast<SwitchStmt>(statement))
      for (const auto* label = choice->getSwitchCaseList(); label;
           label = label->getNextSwitchCase())
        addJump(choice, label);
    else if (const Stmt* target = jumpTargetOf(tree, statement))
      addJump(statement, target);
  }

  // A way back can lead on to others, in any order.
  std::optional<Span> backwards;
  for (const Jump& jump : jumps)
    if (jump.to <= jump.from)
      backwards = joined(backwards.value_or(jump.extent), jump.extent);
  if (backwards)
    repeats.push_back(*backwards);
  for (Jump& jump : jumps) {
    if (isa<BreakStmt>(jump.source) && loopBodyOf(jump.target))
      jump.extent = spanOf(jump.target);
    const size_t landing = isa<BreakStmt, ContinueStmt>(jump.source) ? jump.to - 1 : jump.to;
    for (const Span repeat : repeats)
      if (repeat.covers(Span::at(jump.from)) &&
          (!repeat.covers(Span::at(landing)) || jump.to <= jump.from))
        jump.extent = joined(jump.extent, repeat);
  }
}

} // namespace clmend
