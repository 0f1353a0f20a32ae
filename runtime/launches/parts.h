#pragma once

#include "launches/kernel.h"

// The calls on a kernel of one build, with its images lowered or converted as they need to be. A
// refit's kernel is used through these as the host's is.
namespace clmend {

struct ReleaseWithRecords {
  void operator()(cl_kernel kernel) const { releaseKernel(kernel); }
};
using AdoptedKernel = std::unique_ptr<std::remove_pointer_t<cl_kernel>, ReleaseWithRecords>;

/// Starts the records of a kernel that the driver has made for the program `handle`.
void adopt(cl_kernel kernel, cl_program handle, const std::shared_ptr<Build>& build);
AdoptedKernel createPart(cl_program handle, const std::shared_ptr<Build>& build, const char* name);

/// Null for a program that clmend did not see built.
std::shared_ptr<Build> buildOfPart(cl_kernel handle, cl_device_id device);
/// The first of its context.
const Device& deviceOfPart(cl_kernel handle);
/// Null if the rewriter has not read the kernel. They last as long as it does.
const KernelFacts* factsOfPart(cl_kernel handle);
/// The host's handle.
cl_program programOfPart(cl_kernel handle);
std::string nameOfKernel(cl_kernel handle);
/// See LaunchTerms.
bool isHollow(cl_kernel part);
cl_uint hostsArity(cl_kernel handle);

cl_int setArgumentOfPart(cl_kernel handle, cl_uint index, size_t size, const void* value);
cl_int launchPart(cl_kernel handle, const Launch& launch);
/// CL_KERNEL_WORK_GROUP_SIZE, of the variant that a launch would run.
size_t largestGroupOfPart(cl_kernel handle, cl_device_id device);

} // namespace clmend
