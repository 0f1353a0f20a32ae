#include "rewrites/supply/groups/gathering.h"

#include "analysis/call_graph.h"
#include "edit/functions.h"
#include "rewrites/supply/groups/collectives.h"

namespace clmend {

using namespace clang;

namespace {

bool callsLibrary(const Editor& editor, const CallExpr* call, StringRef prefix) {
  const FunctionDecl* callee = call->getDirectCallee();
  return callee && callee->getName().starts_with(prefix) && editor.tree().isUsers(callee) &&
         editor.token(editor.tree().nameOf(callee)).isInLibrary;
}

/// The library's own barriers are reached by all who call it.
template <typename IsWanted>
std::vector<const CallExpr*> usersCalls(const Editor& editor, IsWanted isWanted) {
  std::vector<const CallExpr*> calls = editor.tree().all<CallExpr>();
  std::erase_if(calls, [&](const CallExpr* call) {
    return !isWanted(call) || editor.token(editor.spanOf(call).first).isInLibrary;
  });
  return calls;
}

/// Beyond two plain loops in a function, and a kernel's early end.
bool branchesAroundMeetings(const Tree& tree, const Divergence& divergence) {
  llvm::DenseMap<const FunctionDecl*, size_t> loops;
  for (const Stmt* statement : divergence.statements())
    if (const Expr* condition = conditionOf(statement);
        condition && divergence.holdsMeeting(tree.spanOf(statement)) &&
        !condition->isEvaluatable(tree.context()) &&
        (loopBodyOf(statement) ? ++loops[tree.functionOf(statement)] > 2
                               : !divergence.branches(statement)))
      return true;
  return llvm::any_of(divergence.jumps(), [&](const Jump& jump) {
    return divergence.takingOf(jump) == Divergence::Taking::ByAll &&
           !(isa<ReturnStmt>(jump.source) && isKernel(tree.functionOf(jump.source)) &&
             jump.extent.first == jump.from);
  });
}

/// A helper that only another unit calls must stay as that unit knows it.
void dropBarriersOfOtherUnits(const Tree& tree, std::vector<const CallExpr*>& meetings) {
  const auto inSight = reachableFrom(tree, kernelsOf(tree));
  std::erase_if(meetings, [&](const CallExpr* call) {
    const FunctionDecl* function = tree.functionOf(call);
    return isBarrier(tree, call) && !(function && inSight.contains(function->getCanonicalDecl()));
  });
}

bool loopsAroundStrays(const Tree& tree, const Divergence& divergence) {
  return llvm::any_of(divergence.statements(), [&](const Stmt* statement) {
    const Stmt* body = loopBodyOf(statement);
    return body && divergence.holdsMeeting(tree.spanOf(statement)) &&
           divergence.isMasked(Span::at(tree.spanOf(body).first));
  });
}

} // namespace

bool isBarrier(const Tree& tree, const CallExpr* call) {
  const std::string name = builtinName(tree, call);
  return name == "barrier" || name == "work_group_barrier";
}

std::optional<Divergence> divergenceOfBarriers(const Editor& editor) {
  const auto barriers =
      usersCalls(editor, [&](const CallExpr* call) { return isBarrier(editor.tree(), call); });
  if (barriers.empty())
    return std::nullopt;
  return Divergence(editor.tree(), editor.tokens(), Scope::WorkGroup, barriers);
}

std::optional<Gathering> Gathering::of(const Editor& editor, bool barriersCount) {
  const Tree& tree = editor.tree();
  const std::optional<SubGroups> subGroups = SubGroups::of(editor);
  const auto isOfSubGroup = [&](const CallExpr* call) {
    return subGroups && (callsLibrary(editor, call, "clmend_any_in_warp") ||
                         (contains(builtinName(tree, call), "sub_group_") &&
                          isCollective(builtinName(tree, call))));
  };
  const auto isInStep = [&](const CallExpr* call) {
    return callsLibrary(editor, call, "clmend_in_step");
  };
  const auto isOfWorkGroup = [&](const CallExpr* call) {
    return isInStep(call) || isSuppliedGroupFunction(editor, call) ||
           callsLibrary(editor, call, "clmend_any_in_group");
  };
  const auto isOnlyBarrier = [&](const CallExpr* call) { return isBarrier(tree, call); };
  auto meetings = usersCalls(editor, [&](const CallExpr* call) {
    return isOnlyBarrier(call) || isOfSubGroup(call) || isOfWorkGroup(call);
  });
  if (meetings.empty() || (!barriersCount && llvm::all_of(meetings, isOnlyBarrier)))
    return std::nullopt;
  dropBarriersOfOtherUnits(tree, meetings);
  if (meetings.empty())
    return std::nullopt;

  const auto firstStray = [&](const Gathering& gathering, auto isWanted) -> std::optional<size_t> {
    for (const Divergence::Stray& stray : gathering.divergence.strays())
      if (isWanted(stray.meeting))
        return editor.spanOf(stray.meeting).first;
    return std::nullopt;
  };
  const auto gatheringOf = [&](Scope scope, bool trustsNoBranch = false) {
    Gathering gathering{
        Divergence(tree, editor.tokens(), scope, meetings, trustsNoBranch), scope, subGroups, {}};
    gathering.essential = firstStray(
        gathering, [&](const CallExpr* call) { return isOfSubGroup(call) || isInStep(call); });
    return gathering;
  };
  Gathering whole = gatheringOf(Scope::WorkGroup);
  if (editor.isOnlyFor(quirk::abandonedLoops) && !editor.refit().shrinksGroups())
    barriersCount &= loopsAroundStrays(tree, whole.divergence);
  const bool isNeeded =
      firstStray(whole, isOfWorkGroup) || (barriersCount && firstStray(whole, isOnlyBarrier));
  if ((isNeeded || subGroups || editor.refit().shrinksGroups()) &&
      editor.needsRemedy(quirk::branchedBarriers) && gatheredFunctions(tree).empty() &&
      branchesAroundMeetings(tree, whole.divergence))
    if (Gathering straight = gatheringOf(Scope::WorkGroup, true);
        !obstacleTo(editor, straight.divergence))
      return straight;
  if (isNeeded)
    return whole;
  if (!whole.essential)
    return std::nullopt;
  if (!subGroups->areInWarps())
    return whole;
  // An idle thread that waited in a shuffle would keep the others in their barrier for ever.
  Gathering part = gatheringOf(Scope::SubGroup);
  if (!part.essential)
    return std::nullopt;
  return firstStray(part, isOnlyBarrier) ? std::move(whole) : std::move(part);
}

} // namespace clmend
