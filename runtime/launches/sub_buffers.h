#pragma once

#include "icd/dispatch.h"

// A sub-buffer whose origin the device finds misaligned starts, for the driver, at the aligned
// place before it. Every use of it adds the difference, which is its shift.
namespace clmend {

/// 0 for any other handle.
size_t shiftOf(cl_mem buffer);
/// False as long as the host has made none.
bool hasShiftedBuffers();

} // namespace clmend
