// The runtime as a layer of the ICD loader. The other doors come in through here too.
#include "doors/attachment.h"
#include "icd/info.h"

#include <CL/cl_layer.h>
#include <algorithm>

using namespace clmend;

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
  *countReturned = std::min<cl_uint>(count, sizeof(cl_icd_dispatch) / sizeof(void*));
  cl_icd_dispatch known{};
  std::memcpy(&known, below, *countReturned * sizeof(void*));
  const cl_icd_dispatch* adapted = attach(known);
  *calls = adapted ? adapted : below;
  return CL_SUCCESS;
}

/// For `clmend run`, which checks that a loader really took the layer.
extern "C" int clmend_is_attached() { return isAttached(); }

#pragma GCC visibility pop
