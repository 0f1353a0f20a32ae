#pragma once

#include "frontend/tree.h"

namespace clmend {

/// An address as a variable's, plus multiples of some terms, plus a constant; all in bytes.
struct LinearAddress {
  /// Of an lvalue. Variables that are not among `changed` stand for their initialisers.
  static LinearAddress of(const Tree& tree, const Tokens& tokens, const clang::Expr* object,
                          const llvm::DenseSet<const clang::VarDecl*>& changed);

  /// An array or a parameter; null if it is not known.
  const clang::VarDecl* base = nullptr;
  /// By their spelling.
  std::map<std::string, std::int64_t> terms;
  std::int64_t constant = 0;
  /// A term is a quotient or a part of a number, and so the same for several work-items.
  bool merges = false;
};

} // namespace clmend
