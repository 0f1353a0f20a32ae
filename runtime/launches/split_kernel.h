#pragma once

#include "launches/kernel.h"

namespace clmend {

/// A kernel of a program whose devices have different builds. It has a part in each: a kernel of
/// the driver's, with its own records. The host's handle is the first part's.
class SplitKernel {
public:
  struct Part {
    std::shared_ptr<Build> build;
    cl_kernel kernel;
  };

  explicit SplitKernel(std::shared_ptr<Program> program) : program(std::move(program)) {}
  SplitKernel(const SplitKernel&) = delete;
  SplitKernel& operator=(const SplitKernel&) = delete;
  /// Releases every part but the first.
  ~SplitKernel();

  std::shared_ptr<Program> program;
  std::vector<Part> parts;
};

using SplitKernels = HandleTable<cl_kernel, const SplitKernel>;

/// The kernel that runs there, which for most is `handle`. Throws a Failure if there is none.
cl_kernel partFor(cl_kernel handle, cl_device_id device);
cl_kernel partFor(cl_kernel handle, cl_command_queue queue);

/// Calls `use` with each part, up to the first that fails.
template <typename Use>
cl_int forEachPart(cl_kernel handle, Use use) {
  const auto split = SplitKernels::get().find(handle);
  if (!split)
    return use(handle);
  for (const SplitKernel::Part& part : split->parts)
    if (const cl_int status = use(part.kernel))
      return status;
  return CL_SUCCESS;
}

} // namespace clmend
