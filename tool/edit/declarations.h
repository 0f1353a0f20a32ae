#pragma once

#include "edit/editor.h"

// Declarations in terms of tokens, for Clang drops or blanks the uses of one that is invalid.
namespace clmend {

struct Declaration {
  /// With its semicolon.
  Span whole;
  Span specifiers;
  /// Each with its initialiser.
  std::vector<Span> declarators;

  /// The declaration of the variable or field whose name is at `name`.
  static Declaration of(const Editor& editor, size_t name);

  /// Gives each declarator a declaration of its own.
  void split(Editor& editor) const;
};

/// The token that opens the innermost bracket around `index`; nothing at program scope.
std::optional<size_t> enclosingBracket(const Tokens& tokens, size_t index);

/// The uses of the name that is declared at `name`, from there to the end of its scope. Inner
/// declarations of the same name are among them, so renaming them all keeps the meaning.
std::vector<size_t> usesInScope(const Tokens& tokens, size_t name);

/// The same without the inner declarations and their uses.
std::vector<size_t> usesOfVariable(const Editor& editor, size_t name);

/// Whether the token names a member, as in `point.x`.
inline bool isMemberName(const Tokens& tokens, size_t index) {
  return index > 0 && tokens[index - 1].is(".", "->");
}

/// The variable whose name is at each token.
std::map<size_t, const clang::VarDecl*> variablesByName(const Tree& tree);

/// Whether one of these uses of a variable is plainly assigned to, incremented or decremented.
std::optional<size_t> firstWrite(const Tokens& tokens, const std::vector<size_t>& uses);

} // namespace clmend
