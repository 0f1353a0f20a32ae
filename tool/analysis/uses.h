#pragma once

#include "frontend/tree.h"

namespace clmend {

struct Use {
  std::string_view feature;
  /// The token.
  size_t at;
  /// Null at program scope.
  const clang::FunctionDecl* function = nullptr;
  /// False where the tree cannot tell a need from a habit that a mend cures, as with a generic
  /// pointer that only ever points to private memory.
  bool isCertain = true;
};

/// Every use of a feature, in the order of the tokens. They are found by types and by the builtins
/// that calls resolve to, so a name of the user's is never one.
std::vector<Use> usesIn(const Tree& tree, const Tokens& tokens);

std::optional<Use> firstUseOf(std::string_view feature, const std::vector<Use>& uses);

/// Whether the token at `index` is the compiler's word for a type, a conversion or a constant that
/// only exists with cl_khr_fp64. An unsuffixed literal is none: without fp64 it is a float.
bool needsDouble(const Tree& tree, const Tokens& tokens, size_t index);

/// Whether such a word makes the program one that computes in double. A limit such as DBL_MAX is as
/// much at home in float code as `0.5` is, and a mend's conversion only follows from presuming so.
bool showsDoubleArithmetic(const Token& token);

/// False for a name that the user has declared, such as a member `half2`.
bool isCompilersWord(const Tree& tree, const Tokens& tokens, size_t index);

} // namespace clmend
