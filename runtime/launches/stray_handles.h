#pragma once

#include "images/image.h"

namespace clmend {

/// Whether an argument's value is the handle of an emulated image or sampler.
bool holdsEmulatedHandle(size_t size, const void* value);

/// For an argument that is not lowered. Gives the emulated image that the value names, if the
/// kernel takes one of the driver's there. Any other such handle is a Failure, unless the argument
/// is a number that merely equals one.
std::shared_ptr<const Image> imageToConvert(cl_kernel kernel, cl_uint index, size_t size,
                                            const void* value);

} // namespace clmend
