#pragma once

#include "icd/dispatch.h"

// This folder's entry points, which a door puts into a copy of the driver's table.
namespace clmend {

void installDeviceCalls(cl_icd_dispatch& calls);
void installEventCalls(cl_icd_dispatch& calls);

} // namespace clmend
