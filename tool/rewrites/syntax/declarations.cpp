#include "rewrites/syntax/declarations.h"

namespace clmend {

Declaration Declaration::of(const Editor& editor, size_t name) {
  const Tokens& tokens = editor.tokens();
  Declaration declaration;
  declaration.whole = declarationAround(tokens, name);
  // The first declarator starts at a `*` or a `(`, or else is the word before `=`, `[`, `,` or `;`.
  size_t start = declaration.whole.first;
  for (; start < name; ++start) {
    if (tokens[start].is("__attribute__", "__typeof__"))
      start = matchingBracket(tokens, start + 1);
    else if (tokens[start].is("{"))
      start = matchingBracket(tokens, start);
    else if (tokens[start].is("*", "(") || editor.token(start + 1).is("=", "[", ","))
      break;
  }
  declaration.specifiers = {declaration.whole.first, start};
  for (; start < declaration.whole.last(); start = declaration.declarators.back().end + 1)
    declaration.declarators.push_back({start, findAhead(tokens, start, {",", ";"})});
  return declaration;
}

void Declaration::split(Editor& editor) const {
  editor.freeze(specifiers);
  for (const Span declarator : llvm::drop_begin(declarators))
    editor.replace(Span::at(declarator.first - 1), "; " + editor.text(specifiers) + " ");
}

std::optional<size_t> enclosingBracket(const Tokens& tokens, size_t index) {
  while (index > 0) {
    if (tokens[index - 1].is("(", "[", "{"))
      return index - 1;
    index = matchingBracket(tokens, index - 1);
  }
  return std::nullopt;
}

std::vector<size_t> usesInScope(const Tokens& tokens, size_t name) {
  size_t end = findAhead(tokens, name, {});
  // A parameter, or a loop's variable, reaches into the body.
  if (end + 1 < tokens.size() && tokens[end].is(")"))
    end = tokens[end + 1].is("{") ? matchingBracket(tokens, end + 1)
                                  : findAhead(tokens, end + 1, {";"});
  std::vector<size_t> uses;
  for (size_t index = name + 1; index < end; ++index)
    if (tokens[index].text == tokens[name].text && !isMemberName(tokens, index) &&
        !tokens[index - 1].is("struct", "union", "enum"))
      uses.push_back(index);
  return uses;
}

std::map<size_t, const clang::VarDecl*> variablesByName(const Tree& tree) {
  std::map<size_t, const clang::VarDecl*> variables;
  for (const auto* variable : tree.all<clang::VarDecl>())
    variables[tree.nameOf(variable)] = variable;
  return variables;
}

std::optional<size_t> firstWrite(const Tokens& tokens, const std::vector<size_t>& uses) {
  for (const size_t use : uses) {
    size_t next = use + 1;
    while (next < tokens.size() && tokens[next].is("[", "."))
      next = tokens[next].is(".") ? next + 2 : matchingBracket(tokens, next) + 1;
    const bool isDeclared = tokens[use - 1].isWord() && !tokens[use - 1].is("else", "do", "return");
    if (!isDeclared && next < tokens.size() &&
        (tokens[use - 1].is("++", "--") || tokens[next].is("=", "+=", "-=", "*=", "/=", "%=", "&=",
                                                           "|=", "^=", "<<=", ">>=", "++", "--")))
      return use;
  }
  return std::nullopt;
}

} // namespace clmend
