#pragma once

#include "model/job.h"

// What a job's source, its options and the headers that it names may use. These are for when the
// rewriter cannot tell, and know nothing of `#if`.
namespace clmend {

bool mentionsImages(const Job& job);

/// One that the driver's compiler does not define. An extension's pragma is no mention.
bool mentionsOfferedMacro(const Job& job);

} // namespace clmend
