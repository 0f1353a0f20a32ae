#pragma once

#include <optional>
#include <string>

namespace clmend {

/// The changes of both, if each line of `base` is changed by only one of them, or by both alike.
std::optional<std::string> mergeLines(const std::string& base, const std::string& ours,
                                      const std::string& theirs);

/// A patch that `patch -p0` applies.
std::string unifiedDiff(const std::string& path, const std::string& before,
                        const std::string& after, bool useColour);

} // namespace clmend
