#include "launches/host_kernel.h"

#include "device/query.h"
#include "icd/info.h"
#include "launches/fitting.h"
#include "launches/split_kernel.h"
#include "model/quirks.h"

namespace clmend {
namespace {

using HostKernels = HandleTable<cl_kernel, HostKernel>;

/// Counts the kernels that are gone, whose handles the driver may use again.
std::atomic<std::uint64_t> removedKernels;

} // namespace

HostKernel::HostKernel(cl_kernel handle, HostArguments given)
    : arguments(std::move(given)), handle_(handle),
      isPlain_(!Kernels::get().find(handle) && !SplitKernels::get().find(handle)) {}

void HostKernel::add(cl_kernel handle, HostArguments arguments) {
  remove(handle); // An extension's function may have released its predecessor.
  HostKernels::get().add(handle, std::make_shared<HostKernel>(handle, std::move(arguments)));
}

void HostKernel::remove(cl_kernel handle) {
  if (HostKernels::get().release(handle) == 0)
    ++removedKernels;
}

HostKernel* HostKernel::find(cl_kernel handle) {
  // A launch and its arguments name one kernel again and again, and the table has a lock.
  thread_local struct {
    cl_kernel handle;
    HostKernel* record;
    std::uint64_t removed;
  } last{};
  if (const std::uint64_t removed = removedKernels;
      last.handle != handle || last.removed != removed || !last.record)
    last = {handle, HostKernels::get().find(handle).get(), removed};
  return last.record;
}

void HostKernel::study(cl_kernel part) {
  const std::scoped_lock lock(mutex_);
  if (isStudied_)
    return;
  isWatched_ = isHollow(part);
  for (cl_device_id handle :
       devicesOf(ask<cl_context>(driver().clGetKernelInfo, part, CL_KERNEL_CONTEXT))) {
    const Device& device = Device::of(handle);
    const auto query = driver().clGetKernelWorkGroupInfo;
    limits_ = stricterOf(limits_, device.usable().limits);
    if (device.hasTargetsLimits() ||
        !limits_.allows(askOrZero<Sides>(query, part, handle, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)))
      isWatched_ = true;
    if (!device.needsRemedy(quirk::uncheckedLocalMemory))
      continue;
    const auto used = askOrZero<cl_ulong>(query, part, handle, CL_KERNEL_LOCAL_MEM_SIZE);
    if (exceeds(used, limits_.localBytes))
      isWatched_ = true;
    spareLocalBytes_ = std::min<size_t>(spareLocalBytes_, limits_.localBytes - used);
  }
  isStudied_ = true;
}

bool HostKernel::looksPlain(const Range& range) const {
  Sides group{1, 1, 1};
  for (cl_uint axis = 0; range.local && axis < range.dimensions && axis < group.size(); ++axis)
    group[axis] = range.local[axis];
  return !isWatched_ && limits_.allows(group) &&
         arguments.bytesWithoutValue() <= spareLocalBytes_ && !arguments.hasShiftedBuffer();
}

cl_int HostKernel::launch(cl_kernel part, const Launch& launch) {
  if (!isStudied_)
    study(part);
  std::optional<cl_int> status;
  if (looksPlain(launch.range))
    status = isWhollyDrivers() ? launch.enqueue(part) : launchPart(part, launch);
  if (status == CL_SUCCESS)
    return CL_SUCCESS;

  require(launch.queue, status.value_or(CL_INVALID_COMMAND_QUEUE));
  auto* device =
      askOrZero<cl_device_id>(driver().clGetCommandQueueInfo, launch.queue, CL_QUEUE_DEVICE);
  require(device, status.value_or(CL_INVALID_COMMAND_QUEUE));
  const std::scoped_lock lock(mutex_);
  const cl_int result =
      fitLaunch(part, device, arguments, lessons_[&Device::of(device)], launch, status);
  // The driver need not turn down the next one first, and tell the context's callback of it.
  if (status && result == CL_SUCCESS)
    isWatched_ = true;
  return result;
}

bool HostKernel::isOnlyForRefits(cl_kernel part) const {
  return arguments.hasShiftedBuffer() || isHollow(part);
}

} // namespace clmend
