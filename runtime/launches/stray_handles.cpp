#include "launches/stray_handles.h"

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
    return !kernel->recipe().manifest.keepsDriverImages && !kernel->recipe().linkOptions &&
           kernel->manifestHolds();
  const std::string source = askText(driver().clGetProgramInfo, code, CL_PROGRAM_SOURCE);
  const auto build = kernel ? kernel->build() : buildOf(code);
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

enum class Parameter : std::uint8_t { Number, Image, Other };

/// Where the driver does not say, what takes a handle's size and is no pointer counts as an image,
/// unless the program is known to have none.
Parameter parameterAt(cl_kernel kernel, cl_uint index) {
  auto* code = ask<cl_program>(driver().clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  const auto describe = driver().clGetKernelArgInfo;
  const auto space = askOrZero<cl_uint>(describe, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  if (space == 0)
    return takesPointer(kernel, code, index) ? Parameter::Other
           : knowsEveryImage(kernel, code)   ? Parameter::Number
                                             : Parameter::Image;
  const std::string type = askText(describe, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  const auto access = askOrZero<cl_uint>(describe, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  if (access != 0 && access != CL_KERNEL_ARG_ACCESS_NONE && !type.ends_with('*'))
    return Parameter::Image;
  // A typedef's name may hide a sampler.
  const bool isNumber = space == CL_KERNEL_ARG_ADDRESS_PRIVATE &&
                        (type == "long" || type == "ulong" || knowsEveryImage(kernel, code));
  return isNumber ? Parameter::Number : Parameter::Other;
}

void* wordIn(size_t size, const void* value) {
  void* word = nullptr;
  if (value && size == sizeof word)
    std::memcpy(static_cast<void*>(&word), value, size);
  return word;
}

} // namespace

bool holdsEmulatedHandle(size_t size, const void* value) {
  void* word = wordIn(size, value);
  return word && (isEmulated(static_cast<cl_sampler>(word)) ||
                  Images::get().find(static_cast<cl_mem>(word)));
}

std::shared_ptr<const Image> imageToConvert(cl_kernel kernel, cl_uint index, size_t size,
                                            const void* value) {
  if (!holdsEmulatedHandle(size, value))
    return nullptr;
  require(index < ask<cl_uint>(driver().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS),
          CL_INVALID_ARG_INDEX);
  const Parameter parameter = parameterAt(kernel, index);
  if (parameter == Parameter::Number)
    return nullptr;
  auto image = Images::get().find(static_cast<cl_mem>(wordIn(size, value)));
  require(image != nullptr, CL_INVALID_SAMPLER);
  auto* context = ask<cl_context>(driver().clGetKernelInfo, kernel, CL_KERNEL_CONTEXT);
  if (parameter != Parameter::Image || !driverShapes(context)[indexOf(image->shape())])
    failWith(CL_INVALID_MEM_OBJECT,
             "argument " + std::to_string(index) +
                 " cannot take an emulated image: it is no image, or its program could not be "
                 "rewritten (--dump shows why) or came as a driver's binary");
  return image;
}

} // namespace clmend
