#pragma once

#include "icd/owned.h"
#include "model/image_kind.h"

namespace clmend {

/// A small image of the driver's, for the driver's half of an argument that is emulated. It is
/// never accessed.
Owned<cl_mem> createPlaceholder(cl_context context, Shape shape);

} // namespace clmend
