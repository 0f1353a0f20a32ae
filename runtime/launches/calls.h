#pragma once

#include "icd/dispatch.h"

// This folder's entry points, which a door puts into a copy of the driver's table.
namespace clmend {

void installKernelCreation(cl_icd_dispatch& calls);
void installKernelCalls(cl_icd_dispatch& calls);
/// These two wrap the entries that are there.
void installSubBufferCalls(cl_icd_dispatch& calls);
void installAllocationErrors(cl_icd_dispatch& calls);
/// Hands out entries of `calls`, which must therefore last.
void installExtensionCalls(cl_icd_dispatch& calls);

/// What the host gets in place of `function`, which the driver has under that name.
void* standInFor(const char* wanted, void* function);

} // namespace clmend
