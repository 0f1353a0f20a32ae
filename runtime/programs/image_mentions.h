#pragma once

#include "model/job.h"

namespace clmend {

/// Whether the job's source, its options or a header that it names may use an image. This is for
/// when the rewriter cannot tell, and knows nothing of `#if`.
bool mentionsImages(const Job& job);

} // namespace clmend
