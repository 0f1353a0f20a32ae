// The calls that cannot be made of older ones. They fail as OpenCL 3.0 says that they do on a
// device without the feature.
#include "compat/calls.h"
#include "compat/supply.h"

namespace clmend {
namespace {

template <cl_int code, auto... entries>
void failEachIfMissing(Api& calls) {
  (failIfMissing<entries, code>(calls), ...);
}

bool hasSharedMemory(cl_context context) {
  return guarded([&] { require(driverHas<&Api::clSVMAlloc>(context), CL_INVALID_OPERATION); }) ==
         CL_SUCCESS;
}

} // namespace

void installAbsentFeatures(Api& calls) {
  failEachIfMissing<CL_INVALID_OPERATION, &Api::clCloneKernel, &Api::clCompileProgram,
                    &Api::clCreateFromGLTexture, &Api::clCreatePipe, &Api::clCreateProgramWithIL,
                    &Api::clEnqueueFillImage, &Api::clEnqueueNativeKernel, &Api::clEnqueueSVMFree,
                    &Api::clEnqueueSVMMap, &Api::clEnqueueSVMMemFill, &Api::clEnqueueSVMMemcpy,
                    &Api::clEnqueueSVMMigrateMem, &Api::clEnqueueSVMUnmap,
                    &Api::clGetDeviceAndHostTimer, &Api::clGetHostTimer,
                    &Api::clGetKernelSubGroupInfo, &Api::clGetKernelSubGroupInfoKHR,
                    &Api::clLinkProgram, &Api::clSetContextDestructorCallback,
                    &Api::clSetDefaultDeviceCommandQueue, &Api::clSetKernelArgSVMPointer,
                    &Api::clSetKernelExecInfo, &Api::clSetProgramReleaseCallback,
                    &Api::clSetProgramSpecializationConstant>(calls);
  // No way to partition is supported, and no kernel is built in.
  failEachIfMissing<CL_INVALID_VALUE, &Api::clCreateSubDevices,
                    &Api::clCreateProgramWithBuiltInKernels>(calls);
  failIfMissing<&Api::clGetPipeInfo, CL_INVALID_MEM_OBJECT>(calls);
  failIfMissing<&Api::clGetKernelArgInfo, CL_KERNEL_ARG_INFO_NOT_AVAILABLE>(calls);

  wrap<&Api::clSVMAlloc>(calls, [](auto next, cl_context context, auto... rest) {
    return hasSharedMemory(context) ? next(context, rest...) : nullptr;
  });
  wrap<&Api::clSVMFree>(calls, [](auto next, cl_context context, void* pointer) {
    if (hasSharedMemory(context))
      next(context, pointer);
  });
}

} // namespace clmend
