#pragma once

#include "frontend/tree.h"

namespace clmend {

bool isDouble(clang::QualType type);

/// Which doubles keep their 64 bits when arithmetic is demoted to float. Those in memory do. So
/// does a variable, a parameter or a result that is copied to where its bits can be seen, or a
/// compare-and-swap would never match.
class DoubleStorage {
public:
  explicit DoubleStorage(const Tree& tree);

  /// For a variable, a parameter, or a function's result.
  bool keepsBits(const clang::ValueDecl* declaration) const;
  /// For an lvalue.
  bool keepsBits(const clang::Expr* object) const;

private:
  void keep(const clang::ValueDecl* declaration);
  void keepSourceOf(const clang::Expr* value);
  void noteCopy(const clang::Stmt* statement, std::vector<const clang::Expr*>& exposed);

  const Tree& tree_;
  /// The variables of each declaration, by the token of its type.
  std::map<size_t, std::vector<const clang::VarDecl*>> siblings_;
  llvm::DenseSet<const clang::Decl*> kept_;
  /// What each variable, parameter and result is given.
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::Expr*>> values_;
};

} // namespace clmend
