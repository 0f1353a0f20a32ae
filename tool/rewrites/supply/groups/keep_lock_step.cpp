// Older kernels exchange values through volatile local memory with no barrier, because a warp
// finishes each load and each store before any of its threads goes on. Barriers do the same for
// the whole work-group.
#include "analysis/call_graph.h"
#include "analysis/local_exchanges.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"
#include "rewrites/supply/groups/sub_groups.h"

namespace clmend {
namespace {

using namespace clang;
using LocalAccess = LocalExchanges::Access;

bool ordersMemory(const Tree& tree, const CallExpr* call, int depth = 0);

bool holdsBarrier(const Tree& tree, const Stmt* node, int depth) {
  const auto* call = dyn_cast_or_null<CallExpr>(node);
  return node && ((call && ordersMemory(tree, call, depth)) ||
                  llvm::any_of(node->children(), [&](const Stmt* child) {
                    return holdsBarrier(tree, child, depth);
                  }));
}

bool ordersMemory(const Tree& tree, const CallExpr* call, int depth) {
  constexpr int deepestHelper = 4;
  const FunctionDecl* callee = call->getDirectCallee();
  const std::string name = builtinName(tree, call);
  return name.ends_with("barrier") || name == "wait_group_events" ||
         (callee && depth < deepestHelper && holdsBarrier(tree, callee->getBody(), depth + 1));
}

bool runsInLockStep(const Editor& editor) {
  const Feature* assembler = assemblerOf(editor.target());
  return assembler && assembler->name != feature::inlineX86 &&
         editor.provisionOf(assembler->name).isNative && !editor.isForced();
}

void passThroughBarrier(Editor& editor, const Expr* value) {
  editor.wrap(editor.spanOf(value),
              editor.instantiate("clmend_in_step_Value", {{"Value", spellType(value->getType())}}) +
                  "(",
              ")");
}

void addBarriers(Editor& editor, const FunctionDecl* function, const LocalExchanges& exchanges) {
  std::vector<const LocalAccess*> loads = exchanges.lateLoads();
  const std::vector<const LocalAccess*> stores = exchanges.earlyStores();
  // What a helper's caller has just stored, or is about to load, is not to be seen here.
  if (!isKernel(function)) {
    for (const LocalAccess& access : exchanges.accesses())
      if (!access.store && exchanges.isOpen({0, access.at}) &&
          !llvm::is_contained(loads, &access) && access.at < loads[0]->at)
        loads.push_back(&access);
    if (!stores.empty() && exchanges.isOpen({stores.back()->at, editor.tokens().size()}))
      passThroughBarrier(editor, stores.back()->store);
  }
  for (const LocalAccess* store : stores)
    if (const auto* assignment = dyn_cast<BinaryOperator>(store->store))
      passThroughBarrier(editor, assignment->getRHS());
    else
      editor.wrap(editor.spanOf(store->store), "(clmend_in_step(), ", ")");
  for (const LocalAccess* load : loads)
    editor.wrap(editor.spanOf(load->object), "(clmend_in_step(), ", ")");
}

} // namespace

void keepLockStep(Editor& editor) {
  const Tree& tree = editor.tree();
  // Who names a width has a machine in mind, and may not trouble to say volatile.
  const std::optional<SubGroups> subGroups = SubGroups::of(editor);
  const bool watchesAll = subGroups && !subGroups->namedWidths().empty();
  if (!watchesAll && llvm::none_of(editor.tokens(), [](const Token& token) {
        return token.is("volatile", "__volatile", "__volatile__");
      }))
    return;
  for (const auto& [function, statements] : statementsByFunction(tree)) {
    if (editor.token(tree.nameOf(function)).isInLibrary)
      continue;
    std::set<size_t> barriers;
    for (const Stmt* statement : statements)
      if (const auto* call = dyn_cast<CallExpr>(statement); call && ordersMemory(tree, call))
        barriers.insert(tree.spanOf(call).last());
    const LocalExchanges exchanges(tree, editor.tokens(), statements, barriers, watchesAll);
    const std::vector<const LocalAccess*> late = exchanges.lateLoads();
    if (late.empty())
      continue;
    editor.warn(editor.spanOf(late[0]->object).first,
                "this reads what another work-item has written with no barrier between, which "
                "needs lock step and is not portable");
    if (runsInLockStep(editor) || editor.subject().isInPlace ||
        editor.subject().job.disable.contains(rewrite::gatherWorkItems))
      continue;
    addBarriers(editor, function, exchanges);
    editor.freezeAll();
    editor.applyUpFront();
  }
}

} // namespace clmend
