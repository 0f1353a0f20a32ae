// The runtime as a layer of the ICD loader. The other doors come in through here too.
#include "device/info.h"
#include "device/tool.h"
#include "doors/calls.h"
#include "support/files.h"

#include <CL/cl_layer.h>
#include <algorithm>
#include <atomic>

namespace {

using namespace clmend;

constexpr cl_uint entryCount = sizeof(cl_icd_dispatch) / sizeof(void*);

std::atomic<bool> isAttached;
cl_icd_dispatch adaptedCalls;

void attach(const cl_icd_dispatch& below) {
  setDriver(below);
  adaptedCalls = below;
  for (const auto install :
       {installDeviceCalls, installEventCalls, installImageCalls, installImageCommands,
        installImportCalls, installSamplerCalls, installProgramCalls, installKernelCalls})
    install(adaptedCalls);
}

} // namespace

#pragma GCC visibility push(default)

extern "C" cl_int clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* needed) {
  const Reply reply{size, value, needed};
  switch (name) {
  case CL_LAYER_API_VERSION:
    return reply.value<cl_layer_api_version>(CL_LAYER_API_VERSION_100);
  case CL_LAYER_NAME:
    return reply.text("clmend " CLMEND_VERSION);
  default:
    return CL_INVALID_VALUE;
  }
}

/// This must make no OpenCL call: the Khronos loader would hang.
extern "C" cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* below, cl_uint* countReturned,
                              const cl_icd_dispatch** calls) {
  if (!below || !countReturned || !calls)
    return CL_INVALID_VALUE;
  *countReturned = std::min(count, entryCount);
  // A process may come in by two doors. The first adapts, and the second passes calls on.
  if (!environmentVariable(bypassVariable).empty() || isAttached.exchange(true)) {
    *calls = below;
    return CL_SUCCESS;
  }
  cl_icd_dispatch known{};
  std::memcpy(&known, below, *countReturned * sizeof(void*));
  attach(known);
  *calls = &adaptedCalls;
  return CL_SUCCESS;
}

/// For `clmend run`, which checks that a loader really took the layer.
extern "C" int clmend_is_attached() { return isAttached; }

#pragma GCC visibility pop
