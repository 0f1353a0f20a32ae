#include "analysis/local_traffic.h"

#include "analysis/assignments.h"
#include "analysis/call_graph.h"
#include "edit/functions.h"

#include <clang/Analysis/CFG.h>

namespace clmend {

using namespace clang;

namespace {

/// Calls are no longer followed after so many, as each level of helpers can double them.
constexpr size_t mostSteps = 100'000;

bool isOrPointsToLocal(const VarDecl* base) {
  const QualType type = base->getType();
  return (type->isPointerType() ? type->getPointeeType() : type).getAddressSpace() ==
         LangAS::opencl_local;
}

} // namespace

LocalTraffic::LocalTraffic(const Tree& tree, const Tokens& tokens, LinearReader& reader,
                           const FunctionDecl* root)
    : tree_(tree), tokens_(tokens), reader_(reader) {
  addFunction(root, Frame(), add({}, std::nullopt));
}

LocalTraffic::~LocalTraffic() = default;

size_t LocalTraffic::add(Step step, std::optional<size_t> from) {
  if (from)
    steps_[*from].next.push_back(steps_.size());
  steps_.push_back(std::move(step));
  return steps_.size() - 1;
}

size_t LocalTraffic::addFunction(const FunctionDecl* function, const Frame& frame, size_t from) {
  if (!graphs_.contains(function))
    graphs_[function] = CFG::buildCFG(function, function->getBody(), &tree_.context(),
                                      CFG::BuildOptions().setAllAlwaysAdd());
  const CFG* graph = graphs_[function].get();
  if (!graph)
    return from;
  for (const ParmVarDecl* parameter : function->parameters())
    from = add({.changed = parameter}, from);
  const size_t blocks = steps_.size();
  steps_.resize(blocks + graph->getNumBlockIDs());
  steps_[from].next.push_back(blocks + graph->getEntry().getBlockID());
  for (const CFGBlock* block : *graph) {
    size_t last = blocks + block->getBlockID();
    for (const CFGElement& element : *block)
      if (const auto statement = element.getAs<CFGStmt>())
        last = addStatement(statement->getStmt(), frame, last);
    for (const CFGBlock* next : block->succs())
      if (next)
        steps_[last].next.push_back(blocks + next->getBlockID());
  }
  return blocks + graph->getExit().getBlockID();
}

size_t LocalTraffic::addStatement(const Stmt* statement, const Frame& frame, size_t from) {
  if (const auto* call = dyn_cast<CallExpr>(statement))
    return addCall(call, frame, from);
  if (const auto* declaration = dyn_cast<DeclStmt>(statement))
    return add({.changed = dyn_cast<VarDecl>(*declaration->decl_begin())}, from);
  if (const VarDecl* changed = variableChangedBy(statement))
    return add({.changed = changed}, from);
  if (const Expr* object = objectChangedBy(statement))
    return addAccess(object, cast<Expr>(statement), frame, from);
  const auto* load = dyn_cast<ImplicitCastExpr>(statement);
  return load && load->getCastKind() == CK_LValueToRValue
             ? addAccess(load->getSubExpr(), nullptr, frame, from)
             : from;
}

size_t LocalTraffic::addCall(const CallExpr* call, const Frame& frame, size_t from) {
  const std::string name = builtinName(tree_, call);
  if (name.ends_with("barrier") || name == "wait_group_events")
    return add({}, std::nullopt);
  if (name.ends_with("fence"))
    return add({.isFence = true}, from);
  const FunctionDecl* callee = definitionCalledBy(call);
  for (const Frame* outer = &frame; outer->call; outer = outer->caller)
    if (outer->call == call)
      return from;
  const bool isFollowed = callee && tree_.isUsers(callee) && steps_.size() < mostSteps &&
                          !tokens_[tree_.nameOf(callee)].isInLibrary;
  return isFollowed ? addFunction(callee, {call, &frame}, from) : from;
}

size_t LocalTraffic::addAccess(const Expr* object, const Expr* store, const Frame& frame,
                               size_t from) {
  const LangAS space = object->getType().getAddressSpace();
  if (space != LangAS::opencl_local && space != LangAS::opencl_generic)
    return from;
  LinearForm address = reader_.addressOf(object, frame);
  if (space == LangAS::opencl_generic && !(address.base && isOrPointsToLocal(address.base)))
    return from;
  const bool reads = !store || isa<CompoundAssignOperator, UnaryOperator>(store);
  LocalAccess& access =
      accesses_.emplace_back(LocalAccess{object, store, reads, std::move(address), {}});
  const Stmt* inner = object;
  for (const Frame* level = &frame; level; inner = level->call, level = level->caller)
    for (; tree_.parentOf(inner); inner = tree_.parentOf(inner))
      if (const auto* choice = dyn_cast<IfStmt>(tree_.parentOf(inner));
          choice && inner != choice->getCond())
        addGuards(access, inner, choice->getCond(), inner == choice->getThen(), *level);
  return add({.access = &access}, from);
}

void LocalTraffic::addGuards(LocalAccess& access, const Stmt* arm, const Expr* condition,
                             bool holds, const Frame& frame) {
  using enum AccessGuard::Kind;
  condition = condition->IgnoreParenImpCasts();
  const auto* unary = dyn_cast<UnaryOperator>(condition);
  const auto* binary = dyn_cast<BinaryOperator>(condition);
  if (unary && unary->getOpcode() == UO_LNot) {
    addGuards(access, arm, unary->getSubExpr(), !holds, frame);
  } else if (binary && binary->getOpcode() == (holds ? BO_LAnd : BO_LOr)) {
    addGuards(access, arm, binary->getLHS(), holds, frame);
    addGuards(access, arm, binary->getRHS(), holds, frame);
  } else if (binary && binary->isComparisonOp()) {
    const BinaryOperatorKind test =
        holds ? binary->getOpcode() : BinaryOperator::negateComparisonOp(binary->getOpcode());
    const int sign = test == BO_GT || test == BO_GE ? -1 : 1;
    LinearForm value{.constant = test == BO_LE || test == BO_GE ? -1 : 0};
    value.add(reader_.valueOf(binary->getLHS(), frame), sign);
    value.add(reader_.valueOf(binary->getRHS(), frame), -sign);
    access.guards.push_back({arm, test == BO_EQ ? Zero : test == BO_NE ? Other : Negative, value});
  } else {
    access.guards.push_back({arm, holds ? Other : Zero, reader_.valueOf(condition, frame)});
  }
}

void LocalTraffic::forEachPair(llvm::function_ref<void(const Pair&)> visit) const {
  for (const Step& start : steps_) {
    if (!start.access)
      continue;
    std::set<std::tuple<size_t, bool, bool>> seen;
    std::vector<std::tuple<size_t, bool, bool>> open;
    const auto leave = [&](const Step& step, bool hasMoved, bool isFenced) {
      for (const size_t next : step.next)
        if (seen.emplace(next, hasMoved, isFenced).second)
          open.emplace_back(next, hasMoved, isFenced);
    };
    leave(start, false, false);
    while (!open.empty()) {
      const auto [at, hasMoved, isFenced] = open.back();
      open.pop_back();
      const Step& step = steps_[at];
      if (step.access)
        visit({*start.access, *step.access, hasMoved, isFenced});
      leave(step, hasMoved || start.access->address.variables.contains(step.changed),
            isFenced || step.isFence);
    }
  }
}

} // namespace clmend
