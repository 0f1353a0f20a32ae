// The calls that ask about kernels, give them arguments and launch them.
#include "icd/info.h"
#include "launches/argument_sizes.h"
#include "launches/calls.h"
#include "launches/shared_pointers.h"
#include "launches/sub_group_queries.h"
#include "model/features.h"
#include "model/settings.h"

#include <algorithm>

namespace clmend {
namespace {

using Role = Manifest::Argument::Role;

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

std::string originalName(std::string name) {
  if (name.ends_with(renamedSuffix))
    name.resize(name.size() - renamedSuffix.size());
  return name;
}

/// An emulated type has its own name behind a prefix: `double4*` is `clmend_double4*`.
std::string originalTypeName(std::string name) {
  constexpr std::string_view prefix = "clmend_";
  if (name.starts_with("clmend_double") || name.starts_with("clmend_half"))
    name.erase(0, prefix.size());
  return name;
}

cl_int describeArgument(const Manifest::Argument& argument, cl_kernel_arg_info name,
                        const Reply& reply) {
  switch (name) {
  case CL_KERNEL_ARG_NAME:
    return reply.text(originalName(argument.name));
  case CL_KERNEL_ARG_TYPE_NAME:
    return reply.text(argument.typeName);
  case CL_KERNEL_ARG_TYPE_QUALIFIER:
    return reply.value<cl_kernel_arg_type_qualifier>(CL_KERNEL_ARG_TYPE_NONE);
  case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
    return reply.value<cl_uint>(argument.role == Role::Sampler ? CL_KERNEL_ARG_ADDRESS_PRIVATE
                                                               : CL_KERNEL_ARG_ADDRESS_GLOBAL);
  case CL_KERNEL_ARG_ACCESS_QUALIFIER:
    return reply.value<cl_uint>(argument.role == Role::Image
                                    ? CL_KERNEL_ARG_ACCESS_READ_ONLY + cl_uint(argument.kind.access)
                                    : CL_KERNEL_ARG_ACCESS_NONE);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int getKernelArgInfo(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, size_t size,
                        void* value, size_t* needed) {
  const Reply reply{size, value, needed};
  const auto kernel = Kernels::get().find(handle);
  if (const Manifest::Kernel* signature = kernel ? kernel->signature() : nullptr) {
    if (index >= signature->arity)
      return CL_INVALID_ARG_INDEX;
    if (const Manifest::Argument* argument = signature->loweredAt(index)) {
      // The information is there only when the driver's would be.
      size_t ignored = 0;
      const cl_int status = driver().clGetKernelArgInfo(handle, index, name, 0, nullptr, &ignored);
      return status == CL_SUCCESS ? describeArgument(*argument, name, reply) : status;
    }
  }
  if (kernel && name == CL_KERNEL_ARG_NAME)
    return guarded([&] {
      return reply.text(originalName(askText(driver().clGetKernelArgInfo, handle, index, name)));
    });
  // Also for a plain kernel, whose source may have been rewritten ahead of time.
  if (name == CL_KERNEL_ARG_TYPE_NAME)
    return guarded([&] {
      return reply.text(
          originalTypeName(askText(driver().clGetKernelArgInfo, handle, index, name)));
    });
  return reply.from(driver().clGetKernelArgInfo, handle, index, name);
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
    if (name == CL_KERNEL_LOCAL_MEM_SIZE || name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
      return askPart<call>(handle, device, name, size, value, needed);
    check(askVariant<call>(handle, device, name, size, value, needed));
    if (name == CL_KERNEL_WORK_GROUP_SIZE && value && !settings().targets.empty()) {
      const Device& known =
          device
              ? Device::of(device)
              : firstDevice(ask<cl_context>(driver().clGetKernelInfo, handle, CL_KERNEL_CONTEXT));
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
