// Code that came from C, or from an older OpenCL C, uses reserved words as names and declares types
// that are built in. Such code does not parse, so this works on tokens.
#include "edit/declarations.h"
#include "edit/names.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

bool isReserved(const Token& token) {
  return token.is("half", "pipe", "generic", "global", "local", "constant", "private", "kernel",
                  "read_only", "write_only", "read_write", "vec_step");
}

bool isQualifier(const Token& token) {
  return isAddressSpace(token) ||
         token.is("const", "volatile", "restrict", "static", "extern", "inline", "typedef");
}

bool startsExpression(const Token& token) {
  return token.is("return", "else", "case", "do", "sizeof");
}

class Renamer {
public:
  explicit Renamer(Editor& editor) : editor_(editor), tokens_(editor.tokens()) {}

  void run() {
    for (size_t index = 1; index + 1 < tokens_.size(); ++index)
      if (renamed_.contains(index))
        continue;
      else if (isReserved(tokens_[index]) && tokens_[index - 1].is("struct", "union", "enum"))
        renameTag(index);
      else if (isReserved(tokens_[index]) && isDeclaredAt(index))
        renameVariable(index);
      else if (tokens_[index - 1].is("typedef"))
        mendTypedef(index - 1);
      else if (tokens_[index].is("true", "false") && isEnumerator(index))
        renameFrom(index);
  }

private:
  bool isDeclaredAt(size_t index) const {
    const Token& before = tokens_[index - 1];
    const Token& after = tokens_[index + 1];
    if (isMemberName(tokens_, index))
      return false;
    const bool followsType = before.isWord() && !isQualifier(before) && !startsExpression(before);
    if (after.is("("))
      return followsType && !editor_.token(index + 2).is("*") &&
             editor_.token(matchingBracket(tokens_, index + 1) + 1).is("{", ";");
    return after.is("=", ";") || (after.is("[") && !startsTypeName(index)) ||
           (after.is(",", ")", "}") &&
            (followsType || before.is("*") || isEnumerator(index) || isInDeclaratorList(index)));
  }

  /// As in `(const half[]){1, 2}` and `float sum(int, half[2]);`.
  bool startsTypeName(size_t index) const {
    while (index > 1 && isQualifier(tokens_[index - 1]))
      --index;
    return tokens_[index - 1].is("(") || (tokens_[index - 1].is(",") && !isInDeclaratorList(index));
  }

  bool isInDeclaratorList(size_t index) const {
    return tokens_[index - 1].is(",") && editor_.token(findAhead(tokens_, index, {";"})).is(";");
  }

  bool isEnumerator(size_t index) const {
    if (!tokens_[index - 1].is("{", ","))
      return false;
    const size_t brace = enclosingBracket(tokens_, index).value_or(0);
    return brace > 0 &&
           (tokens_[brace - 1].is("enum") || (brace > 1 && tokens_[brace - 2].is("enum")));
  }

  /// In the scope of such a name, the word may still be the keyword: `global half* p`.
  bool isKeywordAt(size_t index) const {
    const Token& before = tokens_[index - 1];
    const Token& after = editor_.token(index + 1);
    const Token& further = editor_.token(index + 2);
    if (after.isWord())
      return true;
    if (after.is("*"))
      return (before.isWord() && !startsExpression(before)) || further.is(")") ||
             (tokens_[index].is("half") && before.is(";", "{", "}"));
    return tokens_[index].is("half") && before.is("(") && after.is(")") &&
           !(index > 1 && tokens_[index - 2].isWord() && !tokens_[index - 2].is("return")) &&
           (further.isWord() || further.is("(") || llvm::isDigit(further.text[0]));
  }

  void rename(size_t index) {
    if (renamed_.insert(index).second)
      editor_.replace(Span::at(index), replacements_.of(tokens_[index].text));
  }

  void explain(size_t name) {
    editor_.changeMeaningOf(tokens_[name].text);
    editor_.warn(name, "renamed '" + tokens_[name].text + "', which OpenCL C reserves, to '" +
                           replacements_.of(tokens_[name].text) + "'");
  }

  void renameTag(size_t name) {
    explain(name);
    rename(name);
  }

  void renameVariable(size_t name) {
    const std::string& word = tokens_[name].text;
    const Span declaration = declarationAround(tokens_, name);
    const auto isKernelKeyword = [&](size_t index) {
      return tokens_[index].is("kernel", "__kernel");
    };
    if (tokens_[name + 1].is("(") &&
        llvm::any_of(llvm::seq(declaration.first, name), isKernelKeyword))
      keepHostName(editor_, name);
    if (isEnumerator(name) || tokens_[declaration.first].is("typedef")) {
      renameFrom(name);
      return;
    }
    explain(name);
    rename(name);
    for (const size_t use : usesInScope(tokens_, name))
      if (!isKeywordAt(use))
        rename(use);
    if (memberNames_.insert(word).second) // It may be a member, and a keyword never follows a dot.
      for (size_t index = 0; index < tokens_.size(); ++index)
        if (tokens_[index].text == word && isMemberName(tokens_, index))
          rename(index);
  }

  /// From here on, the word means what the user declared.
  void renameFrom(size_t name) {
    explain(name);
    for (size_t index = name; index < tokens_.size(); ++index)
      if (tokens_[index].text == tokens_[name].text && !(isEnumerator(name) && isKeywordAt(index)))
        rename(index);
  }

  void mendTypedef(size_t keyword) {
    const size_t name = findAhead(tokens_, keyword, {";"}) - 1;
    const std::string& word = tokens_[name].text;
    const std::string_view scalar = scalarNameOf(word);
    const bool isKeywordType = tokens_[name].is("char", "short", "int", "long", "float", "double");
    if (renamed_.contains(name) || isKeywordType ||
        (scalar.empty() &&
         !tokens_[name].is("bool", "size_t", "ptrdiff_t", "intptr_t", "uintptr_t")))
      return;
    std::string meaning = editor_.text({keyword + 1, name});
    if (meaning.ends_with(" int") || meaning == "unsigned")
      meaning = meaning == "unsigned" || meaning == "unsigned int"
                    ? "unsigned int"
                    : meaning.substr(0, meaning.size() - 4);
    if (meaning == (word == "bool" ? "_Bool" : "unsigned " + word.substr(1))) {
      editor_.remove({keyword, name + 2});
      editor_.warn(name, "removed the typedef of '" + word + "', which is built in");
    } else {
      renameFrom(name);
    }
  }

  Editor& editor_;
  const Tokens& tokens_;
  Replacements replacements_{editor_};
  std::set<size_t> renamed_;
  NameSet memberNames_;
};

} // namespace

void renameReservedNames(Editor& editor) { Renamer(editor).run(); }

} // namespace clmend
