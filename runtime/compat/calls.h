#pragma once

#include "icd/dispatch.h"

// The parts of this folder's table. Each goes in front of those before it.
namespace clmend {

void installAbsentFeatures(cl_icd_dispatch& calls);
void installNewerDeviceCalls(cl_icd_dispatch& calls);
void installNewerCreation(cl_icd_dispatch& calls);
void installNewerCommands(cl_icd_dispatch& calls);
void installNewerQueries(cl_icd_dispatch& calls);
void installLooseQueues(cl_icd_dispatch& calls);
void installPropertyLists(cl_icd_dispatch& calls);
void installOptionMends(cl_icd_dispatch& calls);

} // namespace clmend
