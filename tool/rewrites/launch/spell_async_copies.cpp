// The driver's asynchronous copies count on its own groups and its own local memory.
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/launch/refitted_kernel.h"
#include "rewrites/launch/steps.h"

namespace clmend {
namespace {

using namespace clang;

void spellCopy(Editor& editor, const CallExpr* call, bool isStrided) {
  const QualType target = call->getArg(0)->getType()->getPointeeType();
  const bool gathers = target.getAddressSpace() == LangAS::opencl_local;
  const CallSyntax syntax = syntaxOf(editor, call);
  editor.replace(syntax.callee, editor.instantiate("clmend_copy_Value_to_Space",
                                                   {{"Value", spellType(target)},
                                                    {"Space", gathers ? "__local" : "__global"},
                                                    {"Source", gathers ? "__global" : "__local"}}));
  if (!isStrided)
    editor.insertAfter(syntax.arguments[2], ", 1, 1");
  else
    editor.wrap(syntax.arguments[3], gathers ? "1, " : "", gathers ? "" : ", 1");
}

} // namespace

void spellAsyncCopies(Editor& editor) {
  if (!(editor.refit().shrinksGroups() || editor.refit().movesLocals) || !refittedKernel(editor))
    return;
  for (const auto* call : editor.tree().all<CallExpr>()) {
    const std::string name = builtinName(editor.tree(), call);
    if (name == "async_work_group_copy" || name == "async_work_group_strided_copy") {
      spellCopy(editor, call, contains(name, "strided"));
    } else if (name == "wait_group_events") {
      editor.replace(syntaxOf(editor, call).callee, "((void)");
      editor.insertAfter(editor.spanOf(call),
                         ", barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))");
    } else if (name.starts_with("async_")) {
      editor.refuse(editor.spanOf(call).first, "'" + name + "' cannot be spelled out");
    }
  }
  for (const auto [at, token] : llvm::enumerate(editor.tokens()))
    if (token.is("event_t"))
      editor.replace(Span::at(at), "int");
}

} // namespace clmend
