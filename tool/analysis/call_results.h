#pragma once

#include "frontend/tree.h"

namespace clmend {

/// The work-items among which a value is compared.
enum class Scope : std::uint8_t { WorkGroup, SubGroup };

/// What decides whether the work-items that make a call together get the same result.
class CallResults {
public:
  enum class Agreement : std::uint8_t { Never, IfArgumentsDo, Always };

  CallResults(const Tree& tree, Scope scope) : tree_(tree), scope_(scope) {}

  Agreement agreementOn(const clang::CallExpr* call) const;

  /// Whether the node itself, its operands aside, can give each work-item its own value.
  bool isPersonal(const clang::Stmt* node) const;

  /// Whether a work-item may evaluate it out of turn: it ends, touches no memory but private
  /// variables by name, and cannot fault.
  bool isHarmless(const clang::Stmt* node) const;

private:
  Agreement agreementOnBuiltin(const clang::CallExpr* call, const std::string& name) const;
  bool holdsPersonal(const clang::Stmt* node) const;

  const Tree& tree_;
  Scope scope_;
  /// By the bodies of helpers.
  mutable llvm::DenseMap<const clang::Stmt*, bool> personal_;
  mutable llvm::DenseMap<const clang::Stmt*, bool> harmless_;
};

} // namespace clmend
