#pragma once

#include "frontend/tree.h"

namespace clmend {

/// One chain of calls from a kernel; the kernel itself has neither member.
struct Frame {
  const clang::CallExpr* call = nullptr;
  const Frame* caller = nullptr;
};

/// A number as a sum of multiples of some terms and a constant. For an address, they are the bytes
/// after its base.
struct LinearForm {
  /// The term for a work-item's place along the first dimension, or in its sub-group.
  static constexpr const char* ownId = "own id";

  struct Term {
    std::int64_t factor = 0;
    /// It is a multiple of the work-group's size.
    bool spansGroups = false;
    /// It names none of `variables`.
    bool isSteady = true;
  };

  std::int64_t factorOf(const std::string& term) const {
    return terms.contains(term) ? terms.at(term).factor : 0;
  }
  void add(const LinearForm& other, std::int64_t factor);

  /// An array or a parameter; null if it is not known.
  const clang::VarDecl* base = nullptr;
  /// By their spelling and the meaning of their names.
  std::map<std::string, Term> terms = {};
  std::int64_t constant = 0;
  /// Those in its terms that can change.
  std::set<const clang::VarDecl*> variables = {};
  /// A bit for each dimension whose id it depends on.
  unsigned dimensions = 0;
  /// A term is a quotient or a part of a number, and so the same for several work-items.
  bool merges = false;
};

/// Reads through parameters, loops' counters, and variables that are given one value.
class LinearReader {
public:
  LinearReader(const Tree& tree, const Tokens& tokens);

  LinearForm addressOf(const clang::Expr* object, const Frame& frame);
  LinearForm valueOf(const clang::Expr* number, const Frame& frame);

private:
  LinearForm readObject(const clang::Expr* object, const Frame& frame);
  LinearForm read(const clang::Expr* value, const Frame& frame);
  LinearForm readVariable(const clang::DeclRefExpr* name, const Frame& frame);
  std::optional<LinearForm> readOperands(const clang::BinaryOperator* binary, const Frame& frame);
  std::optional<LinearForm> readQuery(const clang::CallExpr* call) const;
  LinearForm asTerm(const clang::Expr* value, const Frame& frame);
  std::optional<std::int64_t> constantOf(const clang::Expr* number) const;
  std::int64_t bytesOf(clang::QualType type) const;

  const Tree& tree_;
  const Tokens& tokens_;
  llvm::DenseMap<const clang::VarDecl*, std::vector<const clang::Expr*>> changes_;
  /// Each variable may name the last several times.
  int expansionsLeft_ = 0;
};

} // namespace clmend
