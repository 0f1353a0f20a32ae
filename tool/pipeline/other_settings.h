#pragma once

#include "frontend/preprocessed.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace clmend {

/// The guards cover what the edits depend on, but what was left alone depends on macros too. This
/// sets the host's macros in the ways most likely to reach other code or to change a size or a
/// type, and gives those for whose build options `needsMore` holds.
NameSet decisiveMacros(const Preprocessed& source,
                       llvm::function_ref<bool(const std::string&)> needsMore);

} // namespace clmend
