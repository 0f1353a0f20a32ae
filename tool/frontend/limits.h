#pragma once

#include <cstddef>

/// Bounds on the rewriter's work, far above what real kernels need. docs/limits.md lists them.
namespace clmend::limits {

inline constexpr size_t memoryBytes = size_t{1536} << 20;
inline constexpr unsigned stackBytes = 512U << 20;
inline constexpr size_t tokens = 2'000'000;
/// Each round mends one more level of faults that hide each other.
inline constexpr int rounds = 100;
inline constexpr size_t reportedErrors = 20;

} // namespace clmend::limits
