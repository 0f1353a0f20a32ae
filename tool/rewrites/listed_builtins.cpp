#include "rewrites/listed_builtins.h"

#include "edit/names.h"

namespace clmend {

std::map<size_t, const Builtin*> listedCalls(const Editor& editor) {
  std::map<size_t, const Builtin*> calls;
  // By tokens, because Clang drops a statement that calls what it does not know.
  for (const size_t name :
       callsOfBuiltins(editor, [](std::string_view word) { return findBuiltin(word) != nullptr; }))
    calls[name] = findBuiltin(editor.token(name).text);
  // Where only some overloads are meant, it knows the function.
  for (const auto* call : editor.tree().all<clang::CallExpr>())
    if (const Builtin* builtin = builtinOfCall(editor.tree(), call))
      calls[editor.spanOf(call->getCallee()->IgnoreParenImpCasts()).first] = builtin;
  return calls;
}

void supplyListed(Editor& editor, size_t name, const Builtin& builtin) {
  const std::string& word = editor.token(name).text;
  editor.replace(Span::at(name),
                 builtin.replacement.empty() ? "clmend_" + word : std::string(builtin.replacement));
  editor.warn(name, "supplied '" + word + "'" +
                        (builtin.feature.empty()
                             ? ", which is new in OpenCL C " + versionText(builtin.since)
                             : " of " + std::string(builtin.feature)));
}

void supplyListedFeatures(Editor& editor) {
  for (const auto& [name, builtin] : listedCalls(editor))
    if (!builtin->feature.empty() && editor.supplies(builtin->feature)) {
      editor.noteUse(builtin->feature, name);
      editor.applyUpFront(); // Some drivers declare it, and fail only when the kernel is created.
      supplyListed(editor, name, *builtin);
    }
}

} // namespace clmend
