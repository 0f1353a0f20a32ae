// `int2(a, b)` is C++, and `make_int2(a, b)` is CUDA.
#include "edit/names.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {

void spellVectorConstructors(Editor& editor) {
  if (editor.tree().errorCount() == 0)
    return;
  const auto typeIn = [](std::string_view word) {
    return word.substr(word.starts_with("make_") ? 5 : 0);
  };
  for (const size_t name : callsOfBuiltins(
           editor, [&](std::string_view word) { return !scalarNameOf(typeIn(word)).empty(); })) {
    const std::string& word = editor.token(name).text;
    const Token& before = editor.token(name - 1);
    const size_t close = matchingBracket(editor.tokens(), name + 1);
    // `float4 (*rows)[2]` and `float4 (v);` are declarations.
    const bool isDeclaration =
        (before.isWord() && !before.is("return", "else")) || before.is(";", "}") ||
        (editor.token(name + 2).is("*") && editor.token(close + 1).is("[", "(")) ||
        (before.is("{") && editor.token(close + 1).is(";", "=", "["));
    if (isDeclaration && !word.starts_with("make_"))
      continue;
    const std::string literal = "(" + std::string(typeIn(word)) + ")";
    editor.replace(Span::at(name), literal);
    if (close == name + 2)
      editor.insertBefore(Span::at(close), "0");
    if (editor.token(close + 1).is(".", "["))
      editor.wrap({name, close + 1}, "(", ")");
    editor.warn(name, "respelled '" + word + "(...)' as '" + literal + "(...)'");
  }
}

} // namespace clmend
