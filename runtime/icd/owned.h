#pragma once

#include "icd/dispatch.h"

#include <memory>

namespace clmend {

struct Release {
  void operator()(cl_command_queue queue) const { driver().clReleaseCommandQueue(queue); }
  void operator()(cl_context context) const { driver().clReleaseContext(context); }
  void operator()(cl_event event) const { driver().clReleaseEvent(event); }
  void operator()(cl_kernel kernel) const { driver().clReleaseKernel(kernel); }
  void operator()(cl_mem memory) const { driver().clReleaseMemObject(memory); }
  void operator()(cl_program program) const { driver().clReleaseProgram(program); }
};

/// One reference to a driver's object.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

inline Owned<cl_program> programFromSource(cl_context context, const std::string& source) {
  const char* text = source.c_str();
  const size_t length = source.size();
  return Owned<cl_program>(create(driver().clCreateProgramWithSource, context, 1, &text, &length));
}

} // namespace clmend
