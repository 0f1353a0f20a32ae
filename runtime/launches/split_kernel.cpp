#include "launches/split_kernel.h"

#include "icd/info.h"

#include <algorithm>

namespace clmend {

SplitKernel::~SplitKernel() {
  for (size_t part = 1; part < parts.size(); ++part)
    releaseKernel(parts[part].kernel);
}

cl_kernel partFor(cl_kernel handle, cl_device_id device) {
  const auto split = SplitKernels::get().find(handle);
  if (!split || (!device && split->parts.size() == 1))
    return handle;
  require(device, CL_INVALID_DEVICE);
  const auto part =
      std::ranges::find(split->parts, split->program->buildFor(device), &SplitKernel::Part::build);
  require(part != split->parts.end(), CL_INVALID_PROGRAM_EXECUTABLE);
  return part->kernel;
}

cl_kernel partFor(cl_kernel handle, cl_command_queue queue) {
  if (!SplitKernels::get().find(handle))
    return handle;
  require(queue, CL_INVALID_COMMAND_QUEUE);
  return partFor(handle, ask<cl_device_id>(driver().clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
}

} // namespace clmend
