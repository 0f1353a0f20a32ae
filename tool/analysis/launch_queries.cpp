#include "analysis/launch_queries.h"

#include "analysis/call_graph.h"
#include "edit/functions.h"
#include "edit/names.h"

namespace clmend {

using namespace clang;

NameSet divisibleKernelsOf(const Tree& tree, const Tokens& written) {
  // These may have been supplied as the group's own size, which is no longer to be seen.
  if (llvm::any_of(written,
                   [](const Token& word) { return word.text.starts_with("get_enqueued_"); }))
    return {};
  llvm::DenseSet<const FunctionDecl*> askers;
  for (const auto* statement : tree.all<Stmt>()) {
    const auto* call = dyn_cast<CallExpr>(statement);
    const bool asks = call && llvm::is_contained<std::string_view>(
                                  {"get_global_size", "get_global_offset", "get_global_linear_id",
                                   "get_group_id", "get_num_groups"},
                                  builtinName(tree, call));
    const auto* assembly = dyn_cast<GCCAsmStmt>(statement);
    // PTX names its special registers so.
    if ((asks || (assembly && assembly->getAsmString()->getBytes().contains("%%"))) &&
        tree.functionOf(statement))
      askers.insert(tree.functionOf(statement)->getCanonicalDecl());
  }
  NameSet kernels;
  for (const FunctionDecl* kernel : kernelsOf(tree))
    if (!kernel->hasAttr<ReqdWorkGroupSizeAttr>() &&
        llvm::none_of(reachableFrom(tree, {kernel}),
                      [&](const FunctionDecl* function) { return askers.contains(function); }))
      kernels.insert(hostName(kernel));
  return kernels;
}

} // namespace clmend
