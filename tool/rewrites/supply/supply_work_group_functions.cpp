// The collective functions of OpenCL C 2.0, on barriers and a little local memory.
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/implicit_parameters.h"
#include "rewrites/registry.h"
#include "rewrites/supply/numbers/emulation.h"

namespace clmend {
namespace {

using namespace clang;

std::string identityOf(const std::string& operation, const std::string& type) {
  static const std::map<std::string, std::array<std::string, 2>> ranges = {
      {"int", {"INT_MIN", "INT_MAX"}},
      {"uint", {"0", "UINT_MAX"}},
      {"long", {"LONG_MIN", "LONG_MAX"}},
      {"ulong", {"0", "ULONG_MAX"}}};
  const auto range = ranges.find(type);
  if (operation == "add")
    return "0";
  return range != ranges.end() ? range->second[operation == "min" ? 1 : 0]
         : operation == "min"  ? "INFINITY"
                               : "-INFINITY";
}

/// Returns false for a function that is none of those in kernels/groups/work_group.cl.
bool supplyCall(Editor& editor, const CallExpr* call, const std::string& function,
                const std::string& scratch) {
  const CallSyntax syntax = syntaxOf(editor, call);
  const std::string type = spellType(call->getType());
  if (function == "broadcast") {
    editor.replace(syntax.callee,
                   editor.instantiate("clmend_group_broadcast_Value", {{"Value", type}}));
    appendItem(editor, syntax.open,
               std::string(call->getNumArgs() == 2   ? "0, 0, "
                           : call->getNumArgs() == 3 ? "0, "
                                                     : "") +
                   scratch);
    return true;
  }
  const bool isVote = function == "all" || function == "any";
  const size_t split = function.rfind('_');
  const std::string operation =
      isVote ? (function == "all" ? "min" : "max") : function.substr(split + 1);
  const std::string result = function.starts_with("scan_inclusive")   ? "CLMEND_INCLUSIVE"
                             : function.starts_with("scan_exclusive") ? "CLMEND_EXCLUSIVE"
                                                                      : "CLMEND_TOTAL";
  if (!llvm::is_contained<std::string_view>({"add", "min", "max"}, operation))
    return false;
  editor.replace(syntax.callee, editor.instantiate("clmend_group_fold_Operation_Value",
                                                   {{"Operation", operation},
                                                    {"Value", type},
                                                    {"Identity", identityOf(operation, type)}}));
  if (isVote)
    editor.wrap(syntax.arguments[0], "(int)(", ") != 0");
  appendItem(editor, syntax.open, result + ", " + scratch);
  return true;
}

} // namespace

void supplyWorkGroupFunctions(Editor& editor) {
  editor.dependOnTypes();
  constexpr std::string_view prefix = "work_group_";
  // The driver's own cannot add or compare an emulated number.
  const auto isWanted = [&](const CallExpr* call) {
    return editor.supplies(feature::workGroupFunctions) || isEmulated(editor, call->getType());
  };
  const std::string scratch = NameMaker(editor.tokens()).make("clmend_scratch");
  std::vector<const FunctionDecl*> users;
  for (const auto* call : editor.tree().all<CallExpr>()) {
    const std::string name = builtinName(editor.tree(), call);
    if (!name.starts_with(prefix) || !isWanted(call) ||
        !supplyCall(editor, call, name.substr(prefix.size()), scratch))
      continue;
    users.push_back(editor.tree().functionOf(call));
    editor.warn(editor.spanOf(call).first, "supplied '" + name + "'");
  }
  if (users.empty())
    return;
  editor.applyUpFront(); // A driver may build them all the same, and get them wrong.
  ImplicitParameters parameters(editor);
  parameters.provide({"local memory for the work-group functions",
                      "__local ulong " + scratch + "[CLMEND_SCRATCH_SLOTS];", scratch,
                      "__local ulong* " + scratch, scratch},
                     users);
  parameters.apply();
}

} // namespace clmend
