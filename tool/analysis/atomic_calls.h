#pragma once

#include "frontend/tree.h"

namespace clmend {

/// A call of one of the C11 atomics of OpenCL C 2.0.
struct AtomicCall {
  const clang::CallExpr* call;
  /// "fetch_add" and so on.
  std::string operation;
  /// The arguments that remain.
  unsigned operands = 0;
  /// Enumerators' names, or "" for a value that is not constant. By default there are none.
  std::set<std::string> orders;
  std::string scope;

  bool isRelaxed() const {
    return operation == "init" || orders == std::set<std::string>{"memory_order_relaxed"};
  }
  bool isWithinGroup() const {
    return scope.ends_with("work_group") || scope.ends_with("work_item") ||
           scope.ends_with("sub_group");
  }
  /// What it takes to run as it is written.
  std::vector<std::string_view> features() const;
};

/// Nothing for any other call.
std::optional<AtomicCall> describeAtomic(const Tree& tree, const clang::CallExpr* call);

} // namespace clmend
