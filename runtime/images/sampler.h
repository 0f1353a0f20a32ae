#pragma once

#include "icd/dispatch.h"

namespace clmend {

/// Whether the sampler is clmend's, as it is in a context that has none of the driver's images.
bool isEmulated(cl_sampler sampler);

/// Any sampler as the word that CLMEND_FLAGS_OF in kernels/images/forms.cl decodes.
cl_uint samplerCode(cl_sampler sampler);

} // namespace clmend
