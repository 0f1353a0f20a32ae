#pragma once

#include "analysis/linear_form.h"

#include <deque>

namespace clang {
class CFG;
}

namespace clmend {

/// A condition that holds where an access is made.
struct AccessGuard {
  enum class Kind : std::uint8_t { Negative, Zero, Other };

  const clang::Stmt* arm;
  /// What the condition says of the value.
  Kind kind;
  LinearForm value;
};

/// A load or a store of local memory, by one chain of calls.
struct LocalAccess {
  bool isVolatile() const { return object->getType().isVolatileQualified(); }

  const clang::Expr* object;
  /// Null for a load.
  const clang::Expr* store;
  bool reads;
  LinearForm address;
  /// The innermost first.
  std::vector<AccessGuard> guards;
};

/// The accesses to local memory of a function and all that it calls, in the order of their control
/// flow.
class LocalTraffic {
public:
  /// Two accesses with a way from one to the other that passes no barrier.
  struct Pair {
    const LocalAccess& first;
    const LocalAccess& second;
    /// A variable in the first one's address can change on the way.
    bool hasMoved;
    /// There is a memory fence on the way.
    bool isFenced;
  };

  LocalTraffic(const Tree& tree, const Tokens& tokens, LinearReader& reader,
               const clang::FunctionDecl* root);
  ~LocalTraffic();

  void forEachPair(llvm::function_ref<void(const Pair&)> visit) const;

private:
  struct Step {
    const LocalAccess* access = nullptr;
    const clang::VarDecl* changed = nullptr;
    bool isFence = false;
    /// A barrier leads nowhere, and nothing leads to what follows it.
    std::vector<size_t> next = {};
  };

  /// These go on from the step `from`, and return the last that they add.
  size_t addFunction(const clang::FunctionDecl* function, const Frame& frame, size_t from);
  size_t addStatement(const clang::Stmt* statement, const Frame& frame, size_t from);
  size_t addCall(const clang::CallExpr* call, const Frame& frame, size_t from);
  size_t addAccess(const clang::Expr* object, const clang::Expr* store, const Frame& frame,
                   size_t from);
  size_t add(Step step, std::optional<size_t> from);

  void addGuards(LocalAccess& access, const clang::Stmt* arm, const clang::Expr* condition,
                 bool holds, const Frame& frame);

  const Tree& tree_;
  const Tokens& tokens_;
  LinearReader& reader_;
  llvm::DenseMap<const clang::FunctionDecl*, std::unique_ptr<clang::CFG>> graphs_;
  std::deque<LocalAccess> accesses_;
  std::vector<Step> steps_;
};

} // namespace clmend
