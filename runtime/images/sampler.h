#pragma once

#include "device/dispatch.h"

namespace clmend {

/// Any sampler as the word that CLMEND_BIND_SAMPLER in kernels/image_arguments.cl decodes.
cl_uint samplerCode(cl_sampler sampler);

} // namespace clmend
