#pragma once

#include "icd/dispatch.h"

// This folder's entry points, which a door puts into a copy of the driver's table.
namespace clmend {

void installImageCalls(cl_icd_dispatch& calls);
void installImageCommands(cl_icd_dispatch& calls);
void installImportCalls(cl_icd_dispatch& calls);
void installSamplerCalls(cl_icd_dispatch& calls);
/// For zero-memory, in front of the others.
void installZeroedMemory(cl_icd_dispatch& calls);

} // namespace clmend
