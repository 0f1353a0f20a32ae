// The collective functions of OpenCL C 2.0, on barriers and a little local memory.
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"
#include "rewrites/supply/groups/collectives.h"

namespace clmend {
namespace {

using namespace clang;

/// Returns false for a function that is none of those in kernels/groups/work_group.cl.
bool supplyGroupCall(Editor& editor, const CallExpr* call, const std::string& function,
                     const std::string& scratch, bool mayBeIdle) {
  const CallSyntax syntax = syntaxOf(editor, call);
  const auto whenIdle = [&](Span argument, const std::string& value) {
    if (mayBeIdle)
      editor.wrap(argument, std::string(waitName) + " ? " + value + " : (", ")");
  };
  if (function == "broadcast") {
    editor.replace(syntax.callee, editor.instantiate("clmend_group_broadcast_Value",
                                                     {{"Value", spellType(call->getType())}}));
    whenIdle(syntax.arguments[1], "(size_t)-1");
    appendItem(editor, syntax.open,
               std::string(call->getNumArgs() == 2   ? "0, 0, "
                           : call->getNumArgs() == 3 ? "0, "
                                                     : "") +
                   scratch);
    return true;
  }
  const bool isVote = function == "all" || function == "any";
  const std::optional<Fold> fold = Fold::named(!isVote             ? function
                                               : function == "all" ? "reduce_min"
                                                                   : "reduce_max");
  if (!fold)
    return false;
  const Placeholders values = fold->placeholders(call->getType());
  editor.replace(syntax.callee, editor.instantiate("clmend_group_fold_Operation_Value", values));
  if (isVote)
    editor.wrap(syntax.arguments[0], "(int)(", ") != 0");
  whenIdle(syntax.arguments[0],
           function == "any" ? "0" : "(" + values.at("Value") + ")" + values.at("Identity"));
  appendItem(editor, syntax.open, fold->result + ", " + scratch);
  return true;
}

} // namespace

void supplyWorkGroupFunctions(Editor& editor) {
  if (llvm::none_of(editor.tokens(),
                    [](const Token& token) { return token.text.starts_with("work_group_"); }))
    return;
  editor.dependOnTypes();
  const auto gathered = gatheredFunctions(editor.tree());
  const std::string scratch = scratchName(editor);
  std::vector<const FunctionDecl*> users;
  for (const auto* call : editor.tree().all<CallExpr>()) {
    const FunctionDecl* user = editor.tree().functionOf(call);
    const std::string name = builtinName(editor.tree(), call);
    if (!user || !isSuppliedGroupFunction(editor, call) ||
        !supplyGroupCall(editor, call, name.substr(std::strlen("work_group_")), scratch,
                         gathered.contains(user)))
      continue;
    users.push_back(user);
    editor.warn(editor.spanOf(call).first, "supplied '" + name + "'");
  }
  if (users.empty())
    return;
  editor.applyUpFront(); // A driver may build them all the same, and get them wrong.
  ImplicitParameters parameters(editor);
  provideScratch(editor, parameters, users);
  parameters.apply();
}

} // namespace clmend
