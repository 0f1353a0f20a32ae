#pragma once

#include "frontend/token.h"

namespace clmend {

/// Prototypes for those of Intel's shuffles and block functions that the tokens name. Clang has
/// them only in its full header, which takes ten times as long to parse as a kernel does.
std::string intelSubGroupPrototypes(const Tokens& tokens, bool hasHalf);

} // namespace clmend
