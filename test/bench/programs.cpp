// The two ways to build the benchmark's source.
#include "bench.hpp"

#include <CL/cl_icd.h>

namespace bench {
namespace {

void require(cl_int status) {
  if (status != CL_SUCCESS)
    throw std::runtime_error("the driver alone failed with " + std::to_string(status));
}

} // namespace

cl::Program built(const Rig& rig, const std::string& options) {
  cl::Program program(rig.context, rig.source);
  program.build(options.c_str());
  return program;
}

cl::Program builtAlone(const Rig& rig, const std::string& options) {
  const cl_icd_dispatch* driver = *reinterpret_cast<cl_icd_dispatch**>(rig.context());
  const char* text = rig.source.c_str();
  cl_int status = CL_SUCCESS;
  cl_program program = driver->clCreateProgramWithSource(rig.context(), 1, &text, nullptr, &status);
  require(status);
  require(driver->clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr));
  return cl::Program(program);
}

} // namespace bench
