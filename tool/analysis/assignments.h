#pragma once

#include "analysis/statements.h"

namespace clmend {

bool isPrivateVariable(const clang::VarDecl* variable);

/// What an assignment, `++` or `--` changes; otherwise null.
const clang::Expr* objectChangedBy(const clang::Stmt* node);
/// The private variable of which that is a part; otherwise null.
const clang::VarDecl* variableChangedBy(const clang::Stmt* node);

/// Which assignments can reach each use of a function's private variables.
class Assignments {
public:
  struct Assignment {
    const clang::VarDecl* variable;
    /// Null for the declaration.
    const clang::Expr* expression;
    /// Its last token.
    size_t at;
    /// Where no older value of the variable can be seen.
    Span hides;
  };

  void add(const Tree& tree, const Tokens& tokens, const clang::FunctionDecl* function,
           const std::vector<const clang::Stmt*>& statements, const ControlFlow& flow);

  /// Whether the variable may also be changed through a pointer.
  bool escapes(const clang::VarDecl* variable) const { return escaped_.contains(variable); }

  /// The first is the one that hides all older values at that token.
  llvm::ArrayRef<Assignment> reaching(const clang::VarDecl* variable, size_t use) const;

  const auto& byVariable() const { return assignments_; }

private:
  llvm::MapVector<const clang::VarDecl*, std::vector<Assignment>> assignments_;
  llvm::DenseSet<const clang::VarDecl*> escaped_;
  std::vector<Span> repeats_;
};

} // namespace clmend
