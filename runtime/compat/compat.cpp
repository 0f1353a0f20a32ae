#include "compat/compat.h"

#include "compat/calls.h"
#include "compat/supply.h"

namespace clmend {
namespace {

cl_icd_dispatch bareCalls;

template <auto... entries>
void withhold(cl_icd_dispatch& calls) {
  struct FromHost;
  (failIfMissing<entries, CL_INVALID_OPERATION, FromHost>(calls), ...);
}

} // namespace

void standOn(const cl_icd_dispatch& below) {
  cl_icd_dispatch calls = bareCalls = below;
  for (const auto install :
       {installAbsentFeatures, installNewerDeviceCalls, installNewerCreation, installNewerCommands,
        installNewerQueries, installLooseQueues, installPropertyLists, installOptionMends})
    install(calls);
  setDriver(calls);
}

const cl_icd_dispatch& bareDriver() { return bareCalls; }

void withholdNewerCalls(cl_icd_dispatch& calls) {
  withhold<&Api::clCloneKernel, &Api::clCreateBufferWithProperties,
           &Api::clCreateCommandQueueWithProperties, &Api::clCreateImage,
           &Api::clCreateImageWithProperties, &Api::clCreateSamplerWithProperties,
           &Api::clEnqueueBarrierWithWaitList, &Api::clEnqueueFillBuffer, &Api::clEnqueueFillImage,
           &Api::clEnqueueMarkerWithWaitList, &Api::clEnqueueMigrateMemObjects,
           &Api::clEnqueueWaitForEvents, &Api::clReleaseDevice, &Api::clRetainDevice,
           &Api::clUnloadPlatformCompiler>(calls);
}

} // namespace clmend
