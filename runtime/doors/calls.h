#pragma once

#include "device/dispatch.h"

// Each puts the entry points for one kind of object into a copy of the driver's table.
namespace clmend {

void installDeviceCalls(cl_icd_dispatch& calls);
void installEventCalls(cl_icd_dispatch& calls);
void installImageCalls(cl_icd_dispatch& calls);
void installImageCommands(cl_icd_dispatch& calls);
void installImportCalls(cl_icd_dispatch& calls);
void installSamplerCalls(cl_icd_dispatch& calls);
void installProgramCalls(cl_icd_dispatch& calls);
void installKernelCalls(cl_icd_dispatch& calls);
/// Hands out entries of `calls`, which must therefore last.
void installExtensionCalls(cl_icd_dispatch& calls);

} // namespace clmend
