#pragma once

#include "icd/dispatch.h"

#include <memory>

namespace clmend {

struct Release {
  void operator()(cl_context context) const { driver().clReleaseContext(context); }
  void operator()(cl_event event) const { driver().clReleaseEvent(event); }
  void operator()(cl_kernel kernel) const { driver().clReleaseKernel(kernel); }
  void operator()(cl_mem memory) const { driver().clReleaseMemObject(memory); }
  void operator()(cl_program program) const { driver().clReleaseProgram(program); }
};

/// One reference to a driver's object.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

} // namespace clmend
