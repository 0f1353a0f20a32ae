#pragma once

#include "edit/editor.h"

#include <clang/Basic/DiagnosticSema.h>

namespace clmend {

/// Whether a prefix or postfix operator can be put on these tokens without parentheses.
bool isPrimary(const Tokens& tokens, Span span);

/// Converts the value at `span` to `type`, with a cast or, for a vector, with convert_*.
void convertTo(Editor& editor, Span span, clang::QualType from, clang::QualType to);

/// The parent of `node`, past any parentheses. `node` moves up to that parent's child.
const clang::Stmt* parentPastParentheses(const Tree& tree, const clang::Expr*& node);

/// False for an expression that is a statement, or is cast to void, or stands before a comma.
bool isValueUsed(const Tree& tree, const clang::Expr* value);

/// "add" for `+=`, and so on, for the name of a function that does the same.
std::string verbOf(const clang::BinaryOperator* assignment);

bool isFloatingLiteral(const Token& token);

/// The errors and warnings with one of these ids.
template <typename... Ids>
std::vector<const Problem*> problemsOf(const Editor& editor, Ids... ids) {
  std::vector<const Problem*> found;
  for (const Problem& problem : editor.tree().problems())
    if (problem.is(ids...))
      found.push_back(&problem);
  return found;
}

} // namespace clmend
