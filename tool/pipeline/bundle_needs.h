#pragma once

#include "model/bundle.h"
#include "pipeline/translation.h"

namespace clmend {

/// What `translation` relies on in the request's target. The rewriter is the judge: the target is
/// weakened for as long as the answer stays the same.
Bundle::Needs needsOf(const Request& request, const Translation& translation);

} // namespace clmend
