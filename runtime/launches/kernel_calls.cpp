// The calls that create, ask about and launch kernels.
#include "icd/info.h"
#include "launches/calls.h"
#include "launches/kernel.h"
#include "launches/stray_handles.h"

#include <algorithm>

namespace clmend {
namespace {

using Role = Manifest::Argument::Role;

void adopt(cl_kernel kernel, cl_program handle, const std::shared_ptr<Build>& build) {
  if (build && (build->shadow || !build->recipe.manifest.empty()))
    Kernels::get().add(kernel, std::make_shared<const Kernel>(kernel, handle,
                                                              Programs::get().find(handle), build));
  else if (build)
    PlainKernels::get().add(kernel, std::make_shared<const PlainKernel>(handle));
}

cl_kernel createKernel(cl_program program, const char* name, cl_int* status) {
  return guarded(status, [&] {
    const auto build = buildOf(program);
    Owned<cl_kernel> kernel(create(driver().clCreateKernel, codeOf(program, build), name));
    adopt(kernel.get(), program, build);
    return kernel.release();
  });
}

cl_int createKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel* kernels,
                              cl_uint* count) {
  return guarded([&] {
    const auto build = buildOf(program);
    cl_uint created = 0;
    check(driver().clCreateKernelsInProgram(codeOf(program, build), capacity, kernels, &created));
    for (cl_uint index = 0; kernels && index < created; ++index)
      adopt(kernels[index], program, build);
    if (count)
      *count = created;
  });
}

cl_kernel cloneKernel(cl_kernel original, cl_int* status) {
  return guarded(status, [&] {
    Owned<cl_kernel> clone(create(driver().clCloneKernel, original));
    if (const auto kernel = Kernels::get().find(original))
      Kernels::get().add(clone.get(), std::make_shared<const Kernel>(clone.get(), *kernel));
    else if (const auto plain = PlainKernels::get().find(original))
      PlainKernels::get().add(clone.get(),
                              std::make_shared<const PlainKernel>(plain->programHandle()));
    return clone.release();
  });
}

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
  return reply.from(driver().clGetKernelArgInfo, handle, index, name);
}

cl_int setKernelArg(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  const auto setPlain = [&] {
    rejectStrayHandle(handle, index, size, value);
    return driver().clSetKernelArg(handle, index, size, value);
  };
  return route(
      handle, [&](LoweredKernel& kernel) { return kernel.setArgument(index, size, value); },
      [&] { return guarded(setPlain); });
}

template <auto call>
constexpr auto askVariant = [](cl_kernel handle, auto... question) {
  const auto query = [&](cl_kernel kernel) { return (driver().*call)(kernel, question...); };
  return route(
      handle, [&](LoweredKernel& kernel) { return kernel.query(query); },
      [&] { return query(handle); });
};

cl_int getKernelWorkGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name,
                              size_t size, void* value, size_t* needed) {
  // Every build has the same local memory, and only the host's kernel is sure to have its
  // arguments.
  if (name == CL_KERNEL_LOCAL_MEM_SIZE || name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
    return driver().clGetKernelWorkGroupInfo(handle, device, name, size, value, needed);
  return askVariant<&cl_icd_dispatch::clGetKernelWorkGroupInfo>(handle, device, name, size, value,
                                                                needed);
}

} // namespace

void installKernelCalls(cl_icd_dispatch& calls) {
  calls.clCreateKernel = createKernel;
  calls.clCreateKernelsInProgram = createKernelsInProgram;
  calls.clCloneKernel = cloneKernel;
  calls.clGetKernelInfo = getKernelInfo;
  calls.clGetKernelArgInfo = getKernelArgInfo;
  calls.clGetKernelWorkGroupInfo = getKernelWorkGroupInfo;
  calls.clGetKernelSubGroupInfo = askVariant<&cl_icd_dispatch::clGetKernelSubGroupInfo>;
  calls.clGetKernelSubGroupInfoKHR = askVariant<&cl_icd_dispatch::clGetKernelSubGroupInfoKHR>;
  calls.clSetKernelArg = setKernelArg;
  calls.clRetainKernel = [](cl_kernel kernel) {
    Kernels::get().retain(kernel);
    PlainKernels::get().retain(kernel);
    return driver().clRetainKernel(kernel);
  };
  calls.clReleaseKernel = [](cl_kernel kernel) {
    Kernels::get().release(kernel);
    PlainKernels::get().release(kernel);
    return driver().clReleaseKernel(kernel);
  };
  calls.clSetKernelArgSVMPointer = [](cl_kernel handle, cl_uint index, const void* pointer) {
    return setPointerArgument(driver().clSetKernelArgSVMPointer, handle, index, pointer);
  };
  calls.clSetKernelExecInfo = [](cl_kernel handle, auto... setting) {
    return setExecInfo(driver().clSetKernelExecInfo, handle, setting...);
  };
  calls.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                                    const size_t* offset, const size_t* global, const size_t* local,
                                    auto... events) {
    return route(
        handle,
        [&](LoweredKernel& kernel) {
          return kernel.launch({queue, {dimensions, offset, global, local}, events...});
        },
        [&] {
          return driver().clEnqueueNDRangeKernel(queue, handle, dimensions, offset, global, local,
                                                 events...);
        });
  };
  calls.clEnqueueTask = [](cl_command_queue queue, cl_kernel handle, auto... events) {
    return route(
        handle,
        [&](LoweredKernel& kernel) {
          return kernel.launch({queue, {}, events..., CL_COMMAND_TASK});
        },
        [&] { return driver().clEnqueueTask(queue, handle, events...); });
  };
}

} // namespace clmend
