#pragma once

#include "launches/demands.h"

// One launch of the host's as one or more of the driver's, behind one event.
namespace clmend {

/// What the driver was given, and its answer.
struct Attempt {
  cl_kernel kernel;
  Sides group;
  cl_int status = CL_SUCCESS;
  /// It failed after some piece was enqueued, so it cannot be tried again.
  bool hasRunInPart = false;
};

/// With the host's own kernel, which must not be able to tell.
Attempt launchInPieces(const Demands& demands, const Launch& launch);

/// `kernels` are the refit's, and are made as they are needed. Throws Error if there is no such
/// refit.
Attempt launchRefit(const Demands& demands, const Refit& refit, const Geometry& geometry,
                    std::vector<AdoptedKernel>& kernels, const Launch& launch);

} // namespace clmend
