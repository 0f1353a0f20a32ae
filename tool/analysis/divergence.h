#pragma once

#include "analysis/assignments.h"
#include "analysis/call_results.h"

namespace clmend {

/// Finds where the work-items of a group can be at different places, in the functions that lead to
/// a meeting: a call that they must all make together. See docs/architecture.md.
///
/// An extent is a stretch of tokens that only some may run. One that holds a meeting is a mask: the
/// others must go through it too, idle. Idle work-items still compute what is shared, so a loop
/// that is the same for all stays a loop.
class Divergence {
public:
  struct Stray {
    const clang::CallExpr* meeting;
    /// The condition, jump or call that keeps some work-items from it.
    size_t cause;
  };

  /// With `trustsNoBranch`, every way around a meeting counts as taken by only some.
  Divergence(const Tree& tree, const Tokens& tokens, Scope scope,
             const std::vector<const clang::CallExpr*>& meetings, bool trustsNoBranch = false);

  /// The meetings that may be reached by only some.
  std::vector<Stray> strays() const;

  /// Those that lead to a meeting.
  const std::vector<const clang::FunctionDecl*>& functions() const { return functions_; }
  const std::vector<const clang::Stmt*>& statements() const { return statements_; }
  const std::vector<Jump>& jumps() const { return jumps_; }

  /// For a meeting, and for a call of a function that leads to one.
  bool meets(const clang::Stmt* call) const { return meetingCalls_.contains(call); }
  bool holdsMeeting(Span span) const;

  /// Whether work-items can be idle anywhere in the span.
  bool isMasked(Span span) const;
  bool isEnteredIdle(const clang::FunctionDecl* function) const;

  /// Whether all work-items, idle ones too, can evaluate it and get one value.
  bool isShared(const clang::Expr* value) const;
  bool isHarmless(const clang::Expr* value) const { return calls_.isHarmless(value); }

  /// Whether the work-items may decide an `if`, a `switch` or a loop differently.
  bool branches(const clang::Stmt* statement) const;
  /// Whether idle work-items must enter the statement.
  bool needsEveryone(const clang::Stmt* statement) const;

  enum class Taking : std::uint8_t {
    /// Nobody will miss those who take it.
    Free,
    ByAll,
    /// Those who take it go idle until the others get to its target.
    Waiting
  };
  Taking takingOf(const Jump& jump) const;

private:
  using Assignment = Assignments::Assignment;

  struct Extent {
    size_t cause;
    /// Those who skip it go on where a jump to this statement would.
    const clang::Stmt* target = nullptr;
    /// They never look at the function's variables again.
    bool isFinal = false;
  };

  void findFunctions();
  void visit(const clang::Stmt* statement);
  void visitCall(const clang::CallExpr* call);
  void visitConditional(const clang::Stmt* statement);
  void visit(const Assignment& assignment);
  void diverge(Span span, const Extent& extent, bool isMask = false);
  void vary(const void* thing) { hasGrown_ |= varying_.insert(thing).second; }

  bool isUniform(const clang::Stmt* value) const;
  bool isUniformAt(const clang::VarDecl* variable, size_t use) const;
  bool isTakenBySome(const Jump& jump) const;
  bool continuesIdle(const Jump& jump) const;
  bool spoilsIdle(const clang::Stmt* value) const;
  Span spanOf(const clang::Stmt* statement) const {
    return statementSpan(tree_, tokens_, statement);
  }

  const Tree& tree_;
  const Tokens& tokens_;
  CallResults calls_;
  bool trustsNoBranch_;
  std::vector<const clang::CallExpr*> meetings_;
  llvm::DenseSet<const clang::Stmt*> meetingCalls_;
  std::set<size_t> meetingTokens_;
  std::vector<const clang::FunctionDecl*> functions_;
  std::vector<const clang::Stmt*> statements_;
  std::vector<Jump> jumps_;
  Assignments assignments_;

  /// These only grow, until a pass adds nothing.
  std::map<Span, Extent> extents_;
  std::map<Span, Extent> masks_;
  /// Assignments, jumps, and functions for their results.
  llvm::DenseSet<const void*> varying_;
  bool hasGrown_ = true;
};

} // namespace clmend
