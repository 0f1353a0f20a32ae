// From OpenCL 3.0 an object tells the list that it was made with.
#include "compat/property_lists.h"

#include "compat/calls.h"
#include "compat/loose_queue.h"
#include "compat/supply.h"
#include "icd/info.h"

#include <set>

namespace clmend {
namespace {

template <typename Handle>
using PropertyLists = HandleTable<Handle, const std::vector<cl_properties>>;

/// The driver's queue was made with another list than the host's.
bool hasOtherList(cl_command_queue queue) { return !!LooseQueues::get().find(queue); }
bool hasOtherList(const void* /*object*/) { return false; }

template <auto call, size_t position>
void rememberList(Api& calls) {
  wrap<call>(calls, [](auto next, auto... arguments) {
    auto* object = next(arguments...);
    if (const cl_properties* list = std::get<position>(std::tuple(arguments...)); object && list)
      guarded([&] {
        if (hasOtherList(object) || isOlderThan(300, object))
          PropertyLists<decltype(object)>::get().add(
              object, std::make_shared<const std::vector<cl_properties>>(copyOfList(list)));
      });
    return object;
  });
}

template <typename Handle, auto query, cl_uint listName, auto retain, auto release>
void tellList(Api& calls) {
  followReferences<PropertyLists<Handle>, retain, release>(calls);
  wrap<query>(calls, [](auto next, Handle handle, cl_uint name, auto... answer) {
    const auto list = name == listName ? PropertyLists<Handle>::get().find(handle) : nullptr;
    return list ? Reply{answer...}.list(*list) : next(handle, name, answer...);
  });
}

} // namespace

std::vector<cl_properties> copyOfList(const cl_properties* list) {
  const cl_properties* end = list;
  while (end && *end != 0)
    end += 2;
  return {list, end ? end + 1 : end};
}

SamplerState SamplerState::of(const cl_sampler_properties* list) {
  SamplerState state;
  for (std::set<cl_sampler_properties> seen; list && *list != 0; list += 2) {
    cl_uint* field = *list == CL_SAMPLER_NORMALIZED_COORDS ? &state.isNormalized
                     : *list == CL_SAMPLER_ADDRESSING_MODE ? &state.addressing
                     : *list == CL_SAMPLER_FILTER_MODE     ? &state.filter
                                                           : nullptr;
    require(field && seen.insert(*list).second && list[1] <= CL_UINT_MAX, CL_INVALID_VALUE);
    *field = static_cast<cl_uint>(list[1]);
  }
  return state;
}

void installPropertyLists(Api& calls) {
  rememberList<&Api::clCreateCommandQueueWithProperties, 2>(calls);
  rememberList<&Api::clCreateSamplerWithProperties, 1>(calls);
  rememberList<&Api::clCreateBufferWithProperties, 1>(calls);
  rememberList<&Api::clCreateImageWithProperties, 1>(calls);
  tellList<cl_command_queue, &Api::clGetCommandQueueInfo, CL_QUEUE_PROPERTIES_ARRAY,
           &Api::clRetainCommandQueue, &Api::clReleaseCommandQueue>(calls);
  tellList<cl_sampler, &Api::clGetSamplerInfo, CL_SAMPLER_PROPERTIES, &Api::clRetainSampler,
           &Api::clReleaseSampler>(calls);
  tellList<cl_mem, &Api::clGetMemObjectInfo, CL_MEM_PROPERTIES, &Api::clRetainMemObject,
           &Api::clReleaseMemObject>(calls);
}

} // namespace clmend
