// Runs one self-checking kernel.
//
// A case is a kernel `test(out, in)`, where `out` is 256 zeros and `in` the ints 0 to 255, under a
// header of `// key: value` lines:
//   options  the build options
//   global   one to three sizes, or `max` for the kernel's largest work-group
//   local    the same; optional
//   expect   the first ints of `out`
//   refuse   in place of expect: the build must fail with this text in its log, in any case
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace host {

inline constexpr const char* passVerdict = "pass";

/// Returns `passVerdict`, or one line that says what went wrong. Uses the first GPU, else the first
/// device. `options` replaces the header's.
std::string judge(const std::filesystem::path& path, const std::optional<std::string>& options);

} // namespace host
