#pragma once

#include "frontend/tree.h"
#include "model/refit.h"

namespace clmend {

/// What the runtime may need to know of each kernel. `written` is the source before any rewrite.
KernelTable factsOfKernels(const Tree& tree, const Tokens& written);

bool isLocalVariable(const clang::Decl* declaration);

} // namespace clmend
