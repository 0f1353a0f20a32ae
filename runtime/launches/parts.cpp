#include "launches/parts.h"

#include "icd/info.h"
#include "launches/converted_arguments.h"
#include "launches/stray_handles.h"

namespace clmend {

void adopt(cl_kernel kernel, cl_program handle, const std::shared_ptr<Build>& build) {
  if (build && build->isAdapted())
    Kernels::get().add(kernel, std::make_shared<const Kernel>(kernel, handle,
                                                              Programs::get().find(handle), build));
  else
    PlainKernels::get().add(kernel, std::make_shared<const PlainKernel>(handle));
}

AdoptedKernel createPart(cl_program handle, const std::shared_ptr<Build>& build, const char* name) {
  AdoptedKernel kernel(create(driver().clCreateKernel, codeOf(handle, build), name));
  adopt(kernel.get(), handle, build);
  return kernel;
}

std::string nameOfKernel(cl_kernel handle) {
  return askText(driver().clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME);
}

bool isHollow(cl_kernel part) {
  const auto kernel = Kernels::get().find(part);
  return kernel && kernel->recipe().origin.hollowKernels.contains(nameOfKernel(part));
}

cl_uint hostsArity(cl_kernel handle) {
  const auto kernel = Kernels::get().find(handle);
  return kernel && kernel->signature()
             ? kernel->signature()->arity
             : ask<cl_uint>(driver().clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS);
}

std::shared_ptr<Build> buildOfPart(cl_kernel handle, cl_device_id device) {
  const auto kernel = Kernels::get().find(handle);
  return kernel ? kernel->build() : buildOf(programOfPart(handle), device);
}

const Device& deviceOfPart(cl_kernel handle) {
  return firstDevice(ask<cl_context>(driver().clGetKernelInfo, handle, CL_KERNEL_CONTEXT));
}

const KernelFacts* factsOfPart(cl_kernel handle) {
  const auto build = buildOfPart(handle, deviceOfPart(handle).handle());
  return build ? build->recipe.origin.factsOf(nameOfKernel(handle)) : nullptr;
}

cl_program programOfPart(cl_kernel handle) {
  const auto kernel = Kernels::get().find(handle);
  return kernel ? kernel->programHandle()
                : ask<cl_program>(driver().clGetKernelInfo, handle, CL_KERNEL_PROGRAM);
}

cl_int setArgumentOfPart(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  const auto kernel = Kernels::get().find(handle);
  // A spare matters from the first emulated object on, and only then is it checked.
  if (kernel && kernel->build()->manifestState() == SpareCheck::State::Unchecked &&
      holdsEmulatedHandle(size, value))
    kernel->manifestHolds();
  LoweredKernel* lowered = kernel ? kernel->lowered() : nullptr;
  if (lowered && !lowered->takesAsGiven(index))
    return lowered->setArgument(index, size, value);

  if (auto image = imageToConvert(handle, index, size, value)) {
    ConvertedArguments::of(handle)->set(index, std::move(image));
    return CL_SUCCESS;
  }
  check(lowered ? lowered->setArgument(index, size, value)
                : driver().clSetKernelArg(handle, index, size, value));
  if (const auto converted = ConvertedKernels::get().find(handle))
    converted->forget(index);
  return CL_SUCCESS;
}

cl_int launchPart(cl_kernel handle, const Launch& launch) {
  const auto converted = ConvertedKernels::get().find(handle);
  return converted ? converted->launch(launch) : launchAsItIs(handle, launch);
}

size_t largestGroupOfPart(cl_kernel handle, cl_device_id device) {
  size_t largest = 0;
  const auto query = [&](cl_kernel kernel) {
    return driver().clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
                                             sizeof largest, &largest, nullptr);
  };
  check(route(
      handle, [&](LoweredKernel& kernel) { return kernel.query(query); },
      [&] { return query(handle); }));
  return largest;
}

} // namespace clmend
