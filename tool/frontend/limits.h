#pragma once

#include "frontend/token.h"

#include <optional>

/// Bounds on the rewriter's work, far above what real kernels need. docs/limits.md lists them.
namespace clmend::limits {

inline constexpr size_t fileBytes = size_t{32} << 20;
inline constexpr size_t inclusions = 50'000;
/// What the preprocessor gives, and the tokens and macros that it handles on the way there.
inline constexpr size_t tokens = 2'000'000;
inline constexpr size_t expansionSteps = 8'000'000;
inline constexpr size_t tokenBytes = size_t{1} << 20;
inline constexpr size_t nesting = 20'000;
/// Each round mends one more level of faults that hide each other.
inline constexpr int rounds = 100;
/// Output that is kept is read again under other settings of its macros: at most this often, and
/// this many tokens in all. The macros that are left over are guarded.
inline constexpr size_t settingsTried = 256;
inline constexpr size_t tokensTried = 1'000'000;
inline constexpr size_t reportedErrors = 20;
inline constexpr size_t memoryBytes = size_t{1536} << 20;
/// Enough for Clang to recurse through `nesting` levels.
inline constexpr unsigned stackBytes = 512U << 20;

/// Why a file with this text is not read, or "".
std::string faultOfText(std::string_view text);

/// The token at which the syntax tree could first be deeper than `nesting`.
std::optional<size_t> firstTooDeep(const Tokens& tokens);

} // namespace clmend::limits
