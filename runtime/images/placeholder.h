#pragma once

#include "icd/owned.h"
#include "model/image_kind.h"

namespace clmend {

/// The flags for an image of the driver's that any kernel which it can build may take.
cl_mem_flags fullestAccess(cl_context context, Shape shape);

/// A small image of the driver's, for the driver's half of an argument that is emulated. It is
/// never accessed.
Owned<cl_mem> createPlaceholder(cl_context context, Shape shape);

} // namespace clmend
