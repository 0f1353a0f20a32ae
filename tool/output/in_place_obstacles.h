#pragma once

#include "edit/draft.h"
#include "frontend/preprocessed.h"

namespace clmend {

/// A note on each branch of an `#if` that was not taken, and so not examined.
Messages inactiveBranches(const Preprocessed& source);

/// An error for each reason why the draft, though right for this build, must not replace the
/// source.
Messages obstaclesInPlace(const Preprocessed& source, const Draft& draft);

} // namespace clmend
