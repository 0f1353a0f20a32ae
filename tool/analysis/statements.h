#pragma once

#include "frontend/tree.h"

#include <llvm/ADT/MapVector.h>

// Control flow in terms of tokens.
namespace clmend {

/// The statement with its semicolon, which Clang leaves out of some.
Span statementSpan(const Tree& tree, const Tokens& tokens, const clang::Stmt* statement);

/// Of an `if`, a `switch` or a loop; otherwise null.
const clang::Expr* conditionOf(const clang::Stmt* statement);

/// Null for anything but a loop.
const clang::Stmt* loopBodyOf(const clang::Stmt* statement);

/// What a label, a `case` or an attribute stands before; null for any other statement.
const clang::Stmt* prefixedBy(const clang::Stmt* statement);

using StatementsByFunction =
    llvm::MapVector<const clang::FunctionDecl*, std::vector<const clang::Stmt*>>;
/// With their expressions, parents first.
StatementsByFunction statementsByFunction(const Tree& tree);

/// A `break`, `continue`, `goto` or `return`, or the way from a `switch` to one of its labels.
struct Jump {
  const clang::Stmt* source;
  /// The loop or `switch` that it leaves or continues, the label, or the function's body.
  const clang::Stmt* target;
  size_t from;
  size_t to;
  /// What others may run before they get to where it lands.
  Span extent;

  /// The `switch` that it comes from or breaks out of; otherwise null.
  const clang::SwitchStmt* ownSwitch() const {
    return llvm::dyn_cast<clang::SwitchStmt>(llvm::isa<clang::SwitchStmt>(source) ? source
                                                                                  : target);
  }
};

struct ControlFlow {
  /// `statements` are all those of a function.
  ControlFlow(const Tree& tree, const Tokens& tokens,
              const std::vector<const clang::Stmt*>& statements);

  /// What can run again, through a loop or a `goto`.
  std::vector<Span> repeats;
  std::vector<Jump> jumps;
};

} // namespace clmend
