#pragma once

#include "frontend/tree.h"

namespace clmend {

/// The kernels, by their hosts' names, that ask for nothing which differs between a launch and a
/// part of it. `written` is the source before any rewrite.
NameSet divisibleKernelsOf(const Tree& tree, const Tokens& written);

} // namespace clmend
