#pragma once

#include "frontend/tree.h"

namespace clmend {

/// Follows an integer that is cast to a pointer back to the pointers that it was made from, through
/// arithmetic and its function's own variables.
class AddressOrigins {
public:
  using Pointers = std::vector<const clang::Expr*>;

  explicit AddressOrigins(const Tree& tree);

  /// Empty for null, and nothing if it may hold anything else.
  std::optional<Pointers> of(const clang::Expr* integer);

private:
  std::optional<Pointers> ofAny(llvm::ArrayRef<const clang::Expr*> integers);
  std::optional<Pointers> ofOperation(const clang::BinaryOperator* operation);
  std::optional<Pointers> ofVariable(const clang::Decl* variable);

  const clang::ASTContext& context_;
  /// The initialiser and the assignments of each local variable whose address is never taken.
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::Expr*>> values_;
  llvm::DenseSet<const clang::Decl*> entered_;
  llvm::DenseMap<const clang::Decl*, std::optional<Pointers>> found_;
};

} // namespace clmend
