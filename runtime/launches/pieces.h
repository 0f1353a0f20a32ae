#pragma once

#include "launches/lowered_kernel.h"

namespace clmend {

/// Carries out a launch whose global size is no multiple of its local size, as the full groups and
/// the remainders along each dimension. Nothing if it is not such a launch, or its kernel could
/// tell.
std::optional<cl_int> launchInPieces(cl_kernel kernel, const Launch& launch,
                                     const std::function<cl_int(const Launch&)>& start);

} // namespace clmend
