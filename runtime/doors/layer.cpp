// The runtime as a layer of the ICD loader, by the extension cl_loader_layers 1.0.1.
#include "doors/layer.h"

#include "doors/attachment.h"
#include "icd/info.h"
#include "launches/calls.h"

#include <CL/cl_layer.h>
#include <algorithm>
#include <dlfcn.h>
#include <list>
#include <mutex>

using namespace clmend;

namespace {

void adaptTable(Door door, LoaderTable& table) {
  const std::optional<cl_icd_dispatch> adapted = attach(door, table.calls());
  if (!adapted)
    return;
  table.setCalls(*adapted);
  table.suggestLocalWorkSize = reinterpret_cast<SuggestLocalWorkSize>(
      standInFor(suggestLocalWorkSizeName, reinterpret_cast<void*>(table.suggestLocalWorkSize)));
}

/// The runtime keeps calling into the loader, though a host may close it and open it again.
void keepLoaded(const void* code) {
  if (Dl_info library{};
      dladdr(code, &library) && !dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
    dlerror(); // It is part of the program.
}

/// This must make no OpenCL call: the Khronos loader would hang.
cl_int initialiseLayer(const void* loader, cl_uint count, const cl_icd_dispatch* below,
                       cl_uint* countReturned, const cl_icd_dispatch** calls) {
  static std::mutex& mutex = *new std::mutex;
  static auto& tables = *new std::list<LoaderTable>; // One for each loader, for ever.
  return guarded([&] {
    require(below && countReturned && calls, CL_INVALID_VALUE);
    const size_t known = std::min<size_t>(count, sizeof(LoaderTable) / sizeof(void*));
    LoaderTable table;
    std::memcpy(static_cast<void*>(&table), below, known * sizeof(void*));
    keepLoaded(loader);
    adaptTable(Door::Layer, table);
    const std::scoped_lock lock(mutex);
    *calls = reinterpret_cast<const cl_icd_dispatch*>(&tables.emplace_back(table));
    *countReturned = known;
  });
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

extern "C" cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* below, cl_uint* countReturned,
                              const cl_icd_dispatch** calls) {
  return initialiseLayer(__builtin_return_address(0), count, below, countReturned, calls);
}

/// No property is defined yet. clDeinitLayer is optional, and there is nothing to undo.
extern "C" cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch* below,
                                            cl_uint* countReturned, const cl_icd_dispatch** calls,
                                            const cl_properties* properties) {
  if (properties && properties[0] != 0)
    return CL_INVALID_PROPERTY;
  return initialiseLayer(__builtin_return_address(0), count, below, countReturned, calls);
}

extern "C" void clmend_attach_front(LoaderTable* table) { adaptTable(Door::Front, *table); }

/// For `clmend run`, which checks that a loader really took the layer.
extern "C" int clmend_is_attached() { return isAttached(); }

#pragma GCC visibility pop
