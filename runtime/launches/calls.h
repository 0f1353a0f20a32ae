#pragma once

#include "icd/dispatch.h"

// This folder's entry points, which a door puts into a copy of the driver's table.
namespace clmend {

void installKernelCalls(cl_icd_dispatch& calls);
/// Hands out entries of `calls`, which must therefore last.
void installExtensionCalls(cl_icd_dispatch& calls);

} // namespace clmend
