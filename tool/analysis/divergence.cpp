#include "analysis/divergence.h"

#include "analysis/call_graph.h"
#include "frontend/types.h"

namespace clmend {

using namespace clang;

namespace {

bool holdsToken(Span span, size_t token) { return span.covers(Span::at(token)); }

} // namespace

Divergence::Divergence(const Tree& tree, const Tokens& tokens, Scope scope,
                       const std::vector<const CallExpr*>& meetings, bool trustsNoBranch)
    : tree_(tree), tokens_(tokens), calls_(tree, scope), trustsNoBranch_(trustsNoBranch),
      meetings_(meetings) {
  findFunctions();
  StatementsByFunction byFunction = statementsByFunction(tree);
  for (const FunctionDecl* function : functions_) {
    const std::vector<const Stmt*>& statements = byFunction[function];
    const ControlFlow flow(tree, tokens, statements);
    assignments_.add(tree, tokens, function, statements, flow);
    llvm::append_range(statements_, statements);
    llvm::append_range(jumps_, flow.jumps);
  }

  while (std::exchange(hasGrown_, false)) {
    for (const auto& variable : assignments_.byVariable())
      for (const Assignment& assignment : variable.second)
        visit(assignment);
    for (const Stmt* statement : statements_)
      visit(statement);
    for (const Jump& jump : jumps_)
      if (varying_.contains(&jump) || isTakenBySome(jump)) {
        vary(&jump);
        diverge(jump.extent, {jump.from, jump.target, isa<ReturnStmt>(jump.source)},
                continuesIdle(jump));
      }
  }
}

void Divergence::findFunctions() {
  const std::vector<const CallExpr*> calls = tree_.all<CallExpr>();
  const auto add = [&](const CallExpr* call) {
    meetingCalls_.insert(call);
    meetingTokens_.insert(tree_.spanOf(call).first);
    if (const FunctionDecl* caller = tree_.functionOf(call);
        caller && !llvm::is_contained(functions_, caller))
      functions_.push_back(caller);
  };
  llvm::for_each(meetings_, add);
  // The list grows meanwhile.
  for (size_t done = 0; done < functions_.size();) {
    const FunctionDecl* callee = functions_[done++];
    for (const CallExpr* call : calls)
      if (definitionCalledBy(call) == callee)
        add(call);
  }
}

void Divergence::diverge(Span span, const Extent& extent, bool isMask) {
  const auto [known, isNew] = extents_.try_emplace(span, extent);
  hasGrown_ |= isNew || (known->second.isFinal && !extent.isFinal);
  known->second.isFinal &= extent.isFinal;
  hasGrown_ |= isMask && !masks_.contains(span);
  if (isMask || holdsMeeting(span))
    masks_[span] = known->second;
}

void Divergence::visit(const Stmt* statement) {
  if (const auto* call = dyn_cast<CallExpr>(statement); call && meets(call)) {
    visitCall(call);
  } else if (const auto* exit = dyn_cast<ReturnStmt>(statement)) {
    const size_t at = spanOf(exit).first;
    if (!isUniform(exit->getRetValue()) ||
        llvm::any_of(extents_, [&](const auto& extent) { return holdsToken(extent.first, at); }))
      vary(tree_.functionOf(exit));
  } else if (const auto* join = dyn_cast<BinaryOperator>(statement); join && join->isLogicalOp()) {
    if (lanesOf(join->getType()) == 1 && !isUniform(join->getLHS()))
      diverge(tree_.spanOf(join->getRHS()), {tree_.spanOf(join).first});
  } else if (const auto* choice = dyn_cast<AbstractConditionalOperator>(statement)) {
    if (lanesOf(choice->getCond()->getType()) == 1 && !isUniform(choice->getCond()))
      diverge({tree_.indexOf(choice->getQuestionLoc()), tree_.spanOf(choice).end},
              {tree_.spanOf(choice).first});
  } else if (conditionOf(statement) || loopBodyOf(statement)) {
    visitConditional(statement);
  }
}

void Divergence::visitConditional(const Stmt* statement) {
  const Span span = spanOf(statement);
  const auto* choice = dyn_cast<IfStmt>(statement);
  if ((isMasked(span) && !needsEveryone(statement)) || (!choice && branches(statement))) {
    diverge(span, {span.first, statement});
  } else if (choice && branches(choice)) {
    // Those who wait for one arm's meeting go through the other too.
    const bool armsMeet = holdsMeeting({spanOf(choice->getThen()).first, span.end});
    for (const Stmt* arm : {choice->getThen(), choice->getElse()})
      if (arm)
        diverge(spanOf(arm), {span.first}, armsMeet);
  }
}

void Divergence::visitCall(const CallExpr* call) {
  const FunctionDecl* callee = definitionCalledBy(call);
  if (!llvm::is_contained(functions_, callee))
    return;
  const size_t at = tree_.spanOf(call).first;
  if (isMasked(Span::at(at)))
    diverge(tree_.spanOf(callee), {at, callee->getBody(), true});
  for (const auto [parameter, argument] : llvm::zip(callee->parameters(), call->arguments()))
    if (isPrivateVariable(parameter) && !isShared(argument))
      vary(&assignments_.reaching(parameter, tree_.nameOf(parameter)).front());
}

/// A second way back to a loop's meetings is more than some compilers can follow.
bool Divergence::continuesIdle(const Jump& jump) const {
  return isa<ContinueStmt>(jump.source) && isMasked(Span::at(jump.from)) &&
         holdsMeeting(spanOf(jump.target));
}

bool Divergence::isTakenBySome(const Jump& jump) const {
  if (const SwitchStmt* choice = jump.ownSwitch(); choice && branches(choice))
    return true;
  if (isa<SwitchStmt>(jump.source))
    return false;
  if (holdsMeeting(jump.extent) ? trustsNoBranch_ : isMasked(Span::at(jump.from)))
    return true;
  // All may take it if that carries nobody past the place that they wait for.
  return llvm::any_of(extents_, [&](const auto& each) {
    const auto& [span, extent] = each;
    return holdsToken(span, jump.from) &&
           !(span.covers(jump.extent) &&
             (span.end > jump.extent.end || extent.target == jump.target));
  });
}

void Divergence::visit(const Assignment& assignment) {
  if (varying_.contains(&assignment))
    return;
  const Expr* value = assignment.expression;
  // An idle work-item does all of a statement or none of it.
  if (value && isMasked(Span::at(assignment.at)))
    while (const auto* outer = dyn_cast_or_null<Expr>(tree_.parentOf(value)))
      value = outer;
  if (!value && !isa<ParmVarDecl>(assignment.variable))
    value = assignment.variable->getInit();
  if (value && !isShared(value))
    vary(&assignment);
}

bool Divergence::isUniformAt(const VarDecl* variable, size_t use) const {
  if (assignments_.escapes(variable) || !assignments_.byVariable().contains(variable))
    return false;
  const llvm::ArrayRef<Assignment> reaching = assignments_.reaching(variable, use);
  if (llvm::any_of(reaching, [&](const Assignment& each) { return varying_.contains(&each); }))
    return false;
  // Some may have skipped an assignment, unless all that counts here lies in the same extent.
  return llvm::none_of(extents_, [&](const auto& extent) {
    const Span span = extent.first;
    const auto* inside = std::ranges::lower_bound(reaching, span.first, {}, &Assignment::at);
    return !extent.second.isFinal && inside != reaching.end() && inside->at < span.end &&
           inside->expression && !(holdsToken(span, reaching[0].at) && holdsToken(span, use));
  });
}

bool Divergence::isUniform(const Stmt* value) const {
  if (!value || isa<UnaryExprOrTypeTraitExpr>(value))
    return true;
  if (const auto* call = dyn_cast<CallExpr>(value)) {
    if (const FunctionDecl* callee = definitionCalledBy(call);
        meets(call) && llvm::is_contained(functions_, callee))
      return !varying_.contains(callee);
    if (calls_.agreementOn(call) == CallResults::Agreement::Always)
      return true;
  }
  const auto* literal = dyn_cast<CompoundLiteralExpr>(value);
  if (calls_.isPersonal(value) || isa<StmtExpr>(value) ||
      (literal && !isNumeric(literal->getType())))
    return false;
  if (const auto* name = dyn_cast<DeclRefExpr>(value)) {
    const auto* variable = dyn_cast<VarDecl>(name->getDecl());
    return !variable || !isPrivateVariable(variable) ||
           isUniformAt(variable, tree_.spanOf(name).first);
  }
  if (const auto* assignment = dyn_cast<BinaryOperator>(value);
      assignment && assignment->getOpcode() == BO_Assign && isa<DeclRefExpr>(assignment->getLHS()))
    return isUniform(assignment->getRHS());
  return llvm::all_of(value->children(), [&](const Stmt* child) { return isUniform(child); });
}

/// Whether it changes a variable that an idle work-item will need again.
bool Divergence::spoilsIdle(const Stmt* value) const {
  if (const VarDecl* variable = value ? variableChangedBy(value) : nullptr)
    for (const auto& [span, mask] : masks_)
      if (!mask.isFinal && holdsToken(span, tree_.spanOf(value).first) &&
          !holdsToken(span, tree_.nameOf(variable)))
        return true;
  return value &&
         llvm::any_of(value->children(), [&](const Stmt* child) { return spoilsIdle(child); });
}

bool Divergence::isShared(const Expr* value) const {
  return isUniform(value) &&
         (!isMasked(tree_.spanOf(value)) || (isHarmless(value) && !spoilsIdle(value)));
}

bool Divergence::branches(const Stmt* statement) const {
  const Expr* condition = conditionOf(statement);
  return condition &&
         (!isShared(condition) || (trustsNoBranch_ && holdsMeeting(spanOf(statement)) &&
                                   !condition->isEvaluatable(tree_.context())));
}

bool Divergence::needsEveryone(const Stmt* statement) const {
  const Span span = spanOf(statement);
  return holdsMeeting(span) ||
         (!loopBodyOf(statement) && !isa<SwitchStmt>(statement) &&
          llvm::any_of(jumps_, [&](const Jump& jump) {
            return holdsToken(span, jump.from) && takingOf(jump) == Taking::ByAll;
          }));
}

Divergence::Taking Divergence::takingOf(const Jump& jump) const {
  // A switch that branches around a meeting is taken apart.
  if (const SwitchStmt* choice = jump.ownSwitch();
      choice && holdsMeeting(spanOf(choice)) && branches(choice))
    return Taking::Waiting;
  return !holdsMeeting(jump.extent) && !continuesIdle(jump) ? Taking::Free
         : varying_.contains(&jump)                         ? Taking::Waiting
                                                            : Taking::ByAll;
}

bool Divergence::holdsMeeting(Span span) const {
  const auto next = meetingTokens_.lower_bound(span.first);
  return next != meetingTokens_.end() && *next < span.end;
}

bool Divergence::isMasked(Span span) const {
  return llvm::any_of(masks_, [&](const auto& mask) {
    return mask.first.first < span.end && span.first < mask.first.end;
  });
}

bool Divergence::isEnteredIdle(const FunctionDecl* function) const {
  return masks_.contains(tree_.spanOf(function));
}

std::vector<Divergence::Stray> Divergence::strays() const {
  std::vector<Stray> found;
  for (const CallExpr* meeting : meetings_) {
    const auto mask = llvm::find_if(masks_, [&](const auto& each) {
      return holdsToken(each.first, tree_.spanOf(meeting).first);
    });
    if (mask != masks_.end())
      found.push_back({meeting, mask->second.cause});
  }
  return found;
}

} // namespace clmend
