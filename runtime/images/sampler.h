#pragma once

#include "icd/dispatch.h"

namespace clmend {

/// Whether the sampler is clmend's, as it is in a context that has none of the driver's images.
bool isEmulated(cl_sampler sampler);

/// Any sampler as the word that CLMEND_BIND_SAMPLER in kernels/image_arguments.cl decodes.
cl_uint samplerCode(cl_sampler sampler);

} // namespace clmend
