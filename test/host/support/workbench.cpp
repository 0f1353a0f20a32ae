#include "support/workbench.hpp"

#include <stdexcept>

namespace host {

Workbench::Workbench(cl_device_id device) : Workbench(std::vector{device}) {}

Workbench::Workbench(const std::vector<cl_device_id>& devices)
    : device(devices.at(0)), context(clCreateContext(nullptr, devices.size(), devices.data(),
                                                     nullptr, nullptr, Checked())),
      queue(clCreateCommandQueue(context, device, 0, Checked())) {}

ProgramHandle Workbench::createProgram(const std::string& source) const {
  const char* text = source.data();
  const std::size_t length = source.size();
  return clCreateProgramWithSource(context, 1, &text, &length, Checked());
}

void Workbench::build(cl_program program, const std::string& options) const {
  if (const cl_int status = clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr))
    throw std::runtime_error("build error " + std::to_string(status) + ":\n" + buildLog(program));
}

ProgramHandle Workbench::buildSource(const std::string& source, const std::string& options) const {
  ProgramHandle program = createProgram(source);
  build(program, options);
  return program;
}

std::string Workbench::buildLog(cl_program program) const {
  return queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
}

void Workbench::launch(cl_kernel kernel, Extent globalSize) const {
  check(clEnqueueNDRangeKernel(queue, kernel, 3, nullptr, globalSize.data(), nullptr, 0, nullptr,
                               nullptr));
}

MemoryHandle Workbench::createImage(cl_image_format format, const cl_image_desc& description,
                                    cl_mem_flags flags, void* pointer) const {
  return clCreateImage(context, flags, &format, &description, pointer, Checked());
}

std::vector<cl_image_format> Workbench::supportedFormats(cl_mem_object_type type,
                                                         cl_mem_flags flags) const {
  cl_uint count = 0;
  check(clGetSupportedImageFormats(context, flags, type, 0, nullptr, &count));
  std::vector<cl_image_format> formats(count);
  if (count != 0)
    check(clGetSupportedImageFormats(context, flags, type, count, formats.data(), nullptr));
  return formats;
}

SamplerHandle Workbench::createSampler(bool normalized, cl_addressing_mode addressing,
                                       cl_filter_mode filter) const {
  return clCreateSampler(context, normalized, addressing, filter, Checked());
}

} // namespace host
