#pragma once

#include "frontend/preprocessed.h"

namespace clang {
class Preprocessor;
}

namespace clmend {

/// Clang has no way to be stopped in the middle of an expansion, so this is thrown through it. The
/// preprocessor must not be used afterwards.
struct StopPreprocessing {};

/// Stops the preprocessor at the first error of `result`, and adds one if a limit is passed.
void watchLimits(clang::Preprocessor& preprocessor, Preprocessed& result);

} // namespace clmend
