// The calls that ask about kernels, give them arguments and launch them.
#include "icd/info.h"
#include "launches/argument_info.h"
#include "launches/argument_sizes.h"
#include "launches/calls.h"
#include "launches/shared_pointers.h"
#include "launches/sub_group_queries.h"
#include "model/features.h"
#include "model/settings.h"

#include <algorithm>

namespace clmend {
namespace {

cl_int getKernelInfo(cl_kernel handle, cl_kernel_info name, size_t size, void* value,
                     size_t* needed) {
  const Reply reply{size, value, needed};
  const auto kernel = Kernels::get().find(handle);
  if (kernel && name == CL_KERNEL_PROGRAM)
    return reply.value<cl_program>(kernel->programHandle());
  if (kernel && kernel->signature() && name == CL_KERNEL_NUM_ARGS)
    return reply.value<cl_uint>(kernel->signature()->arity);
  return reply.from(driver().clGetKernelInfo, handle, name);
}

cl_int launchKernel(cl_kernel handle, const Launch& launch) {
  return guarded([&] {
    cl_kernel part = partFor(handle, launch.queue);
    HostKernel* kernel = HostKernel::find(handle);
    return kernel ? kernel->launch(part, launch) : launchPart(part, launch);
  });
}

template <auto call>
constexpr auto askPart = [](cl_kernel handle, cl_device_id device, auto... question) {
  return guarded([&] { return (driver().*call)(partFor(handle, device), device, question...); });
};

template <auto call>
constexpr auto askVariant = [](cl_kernel handle, cl_device_id device, auto... question) {
  const auto query = [&](cl_kernel kernel) {
    return (driver().*call)(kernel, device, question...);
  };
  return guarded([&] {
    cl_kernel part = partFor(handle, device);
    return route(
        part, [&](LoweredKernel& kernel) { return kernel.query(query); },
        [&] { return query(part); });
  });
};

template <auto call>
cl_int getKernelSubGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_sub_group_info name,
                             size_t inputSize, const void* input, size_t size, void* value,
                             size_t* needed) {
  return guarded([&] {
    const std::optional<cl_int> status = replyOnSubGroups(partFor(handle, device), device, name,
                                                          inputSize, input, {size, value, needed});
    return status ? *status
                  : askVariant<call>(handle, device, name, inputSize, input, size, value, needed);
  });
}

/// Puts back into the driver's answer what was taken out of a hollow kernel.
void restoreHollowed(const KernelFacts* facts, cl_kernel_work_group_info name, void* answer) {
  if (facts && name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
    *static_cast<Sides*>(answer) = facts->requiredGroup;
  else if (auto* bytes = static_cast<cl_ulong*>(answer); facts && *bytes < facts->localBytes)
    *bytes += facts->localBytes;
}

cl_int getKernelWorkGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name,
                              size_t size, void* value, size_t* needed) {
  constexpr auto call = &cl_icd_dispatch::clGetKernelWorkGroupInfo;
  return guarded([&] {
    // It comes with the extension, and the driver would not know.
    if (name == CL_KERNEL_SPILL_MEM_SIZE_INTEL &&
        isOfferedTo(handle, device, feature::subGroupWidths))
      return Reply{size, value, needed}.value<cl_ulong>(0);
    // Every variant has the same local memory, and only the host's kernel is sure to have its
    // arguments.
    if (name == CL_KERNEL_LOCAL_MEM_SIZE || name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE) {
      check(askPart<call>(handle, device, name, size, value, needed));
      if (value && isHollow(handle))
        restoreHollowed(factsOfPart(handle), name, value);
      return CL_SUCCESS;
    }
    check(askVariant<call>(handle, device, name, size, value, needed));
    if (name == CL_KERNEL_WORK_GROUP_SIZE && value && !settings().targets.empty()) {
      const Device& known = device ? Device::of(device) : deviceOfPart(handle);
      *static_cast<size_t*>(value) =
          std::min(*static_cast<size_t*>(value), known.usable().limits.groupSize);
    }
    return CL_SUCCESS;
  });
}

} // namespace

void installKernelCalls(cl_icd_dispatch& calls) {
  calls.clGetKernelInfo = getKernelInfo;
  calls.clGetKernelArgInfo = getKernelArgInfo;
  calls.clGetKernelWorkGroupInfo = getKernelWorkGroupInfo;
  calls.clGetKernelSubGroupInfo = getKernelSubGroupInfo<&cl_icd_dispatch::clGetKernelSubGroupInfo>;
  calls.clGetKernelSubGroupInfoKHR =
      getKernelSubGroupInfo<&cl_icd_dispatch::clGetKernelSubGroupInfoKHR>;
  calls.clSetKernelArg = setHostsArgument;
  calls.clSetKernelArgSVMPointer = [](cl_kernel handle, cl_uint index, const void* pointer) {
    return setPointerArgument(driver().clSetKernelArgSVMPointer, handle, index, pointer);
  };
  calls.clSetKernelExecInfo = [](cl_kernel handle, auto... setting) {
    return setExecInfo(driver().clSetKernelExecInfo, handle, setting...);
  };
  calls.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                                    const size_t* offset, const size_t* global, const size_t* local,
                                    auto... events) {
    return launchKernel(handle, {queue, {dimensions, offset, global, local}, events...});
  };
  calls.clEnqueueTask = [](cl_command_queue queue, cl_kernel handle, auto... events) {
    return launchKernel(handle, {queue, {}, events..., CL_COMMAND_TASK});
  };
}

} // namespace clmend
