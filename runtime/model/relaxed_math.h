#pragma once

#include "model/build_options.h"

namespace clmend {

/// What is left of -cl-fast-relaxed-math, but for its macro.
inline constexpr std::string_view relaxedButForFiniteness = "-cl-unsafe-math-optimizations";

/// Takes from the options the promise that no value is NaN or infinite, and keeps what else they
/// relax. A link's options can define no macro. Returns the flags that made the promise.
std::vector<std::string> dropFiniteMath(BuildOptions& options, bool isLink);

/// Whether `flag` allows a linker to relax the math, which it need not do.
bool isLinkersLicence(std::string_view flag);

} // namespace clmend
