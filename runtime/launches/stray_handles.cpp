#include "launches/stray_handles.h"

#include "compat/compat.h"
#include "icd/info.h"
#include "images/sampler.h"
#include "launches/kernel.h"

#include <algorithm>

namespace clmend {
namespace {

/// Whether the driver's program is sure to have no image or sampler that the manifest omits.
bool knowsEveryImage(cl_kernel handle, cl_program code) {
  const auto kernel = Kernels::get().find(handle);
  if (kernel && !kernel->recipe().manifest.empty())
    return !kernel->recipe().manifest.keepsDriverImages && !kernel->recipe().linkOptions;
  const std::string source = askText(driver().clGetProgramInfo, code, CL_PROGRAM_SOURCE);
  const auto build = buildOf(kernel ? kernel->programHandle() : code);
  if (source.empty() || !build)
    return false;
  const std::string text = source + build->hostOptions;
  return std::ranges::none_of(
      std::array{"image1d", "image2d", "image3d", "sampler_t", "include", "##"},
      [&](const char* sign) { return contains(text, sign); });
}

/// Only a pointer may be given no value. A second kernel is tried, so that the host's is untouched.
bool takesPointer(cl_kernel kernel, cl_program code, cl_uint index) {
  const std::string name = askText(driver().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
  const Owned<cl_kernel> trial(create(driver().clCreateKernel, code, name.c_str()));
  return driver().clSetKernelArg(trial.get(), index, sizeof(cl_mem), nullptr) == CL_SUCCESS;
}

/// False when in doubt: a driver may crash on a buffer that it takes for an image.
bool takesNumber(cl_kernel kernel, cl_uint index) {
  auto* code = ask<cl_program>(driver().clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  const auto describe = compat().clGetKernelArgInfo;
  const auto space = askOrZero<cl_uint>(describe, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  if (space == 0)
    return knowsEveryImage(kernel, code) && !takesPointer(kernel, code, index);
  // A typedef's name may hide a sampler.
  const std::string type = askText(describe, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  return space == CL_KERNEL_ARG_ADDRESS_PRIVATE &&
         (type == "long" || type == "ulong" || knowsEveryImage(kernel, code));
}

} // namespace

void rejectStrayHandle(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  void* handle = nullptr;
  if (!value || size != sizeof handle)
    return;
  std::memcpy(static_cast<void*>(&handle), value, size);
  const bool isSampler = isEmulated(static_cast<cl_sampler>(handle));
  if (!isSampler && !Images::get().find(static_cast<cl_mem>(handle)))
    return;
  require(index < ask<cl_uint>(driver().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS),
          CL_INVALID_ARG_INDEX);
  if (takesNumber(kernel, index))
    return;
  require(!isSampler, CL_INVALID_SAMPLER);
  failWith(CL_INVALID_MEM_OBJECT,
           "argument " + std::to_string(index) +
               " cannot take an emulated image: it is no image, or its program could not be "
               "rewritten (--dump shows why) or came as a driver's binary");
}

} // namespace clmend
