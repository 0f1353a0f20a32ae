// How a lowered kernel chooses its variant, and launches it.
#include "launches/lowered_kernel.h"

#include "icd/info.h"
#include "icd/user_events.h"

#include <algorithm>

namespace clmend {
namespace {

/// Past this, a kernel's oldest instance makes way. Its program stays built.
constexpr size_t mostInstances = 128;

} // namespace

cl_int Launch::enqueue(cl_kernel kernel) const {
  if (type == CL_COMMAND_TASK)
    return driver().clEnqueueTask(queue, kernel, waitCount, waitList, event);
  return driver().clEnqueueNDRangeKernel(queue, kernel, range.dimensions, range.offset,
                                         range.global, range.local, waitCount, waitList, event);
}

bool LoweredKernel::suitsDriverAlone() const {
  return !build_.recipe.form && !images_.hasEmulated();
}

VariantKey LoweredKernel::currentKey() const {
  VariantKey key;
  images_.addTo(key);
  return key;
}

LoweredKernel::Instance LoweredKernel::makeInstance(const VariantKey& key) const {
  auto* code = ask<cl_program>(driver().clGetKernelInfo, handle_, CL_KERNEL_PROGRAM);
  const Variant variant = chooseVariant(build_, code, name_, key);
  Owned<cl_kernel> kernel(create(driver().clCreateKernel, variant.program, name_.c_str()));
  for (const auto& [name, set] : execInfo_)
    check(set(kernel.get()));
  return {key, std::move(kernel), variant.form};
}

LoweredKernel::Instance& LoweredKernel::instanceFor(const VariantKey& key) {
  if (const auto known = std::ranges::find(instances_, key, &Instance::key);
      known != instances_.end())
    return *known;
  Instance& instance = instances_.emplace_back(makeInstance(key));
  if (instances_.size() > mostInstances)
    instances_.pop_front();
  return instance;
}

LoweredKernel::Instance& LoweredKernel::preparedInstance() {
  if (!current_)
    requireArguments();
  Instance& instance = current_ ? *current_ : instanceFor(currentKey());
  if (instance.stamp != clock_)
    update(instance);
  return instance;
}

void LoweredKernel::launchStaged(const Launch& launch) {
  Instance& instance = instanceFor(currentKey());
  Command command(launch.queue, launch.waitCount, launch.waitList, launch.event);
  images_.withStaging(command, [&] {
    instance.stamp = 0; // The stand-ins are new in every launch.
    update(instance);
    launch.addTo(command, [&](const Launch& step) { return step.enqueue(instance.kernel.get()); });
  });
  command.finish(launch.type);
}

cl_int LoweredKernel::launch(const Launch& launch) {
  const std::scoped_lock lock(mutex_);
  if (!current_) {
    if (suitsDriverAlone())
      return launch.enqueue(handle_);
    require(launch.queue, CL_INVALID_COMMAND_QUEUE);
    requireArguments();
    if (images_.needStaging()) {
      launchStaged(launch);
      return CL_SUCCESS;
    }
  }
  current_ = &preparedInstance();
  if (launch.waitCount == 0 || !userEventsMatter())
    return launch.enqueue(current_->kernel.get());
  Command command(launch.queue, launch.waitCount, launch.waitList, launch.event);
  launch.addTo(command, [&](const Launch& step) { return step.enqueue(current_->kernel.get()); });
  command.finish(launch.type);
  return CL_SUCCESS;
}

cl_int LoweredKernel::query(const KernelUse& question) {
  const std::scoped_lock lock(mutex_);
  const bool isDecided = std::ranges::none_of(arguments_, [](const Argument& argument) {
    return argument.lowered && (argument.stamp == 0 || argument.isDeferred);
  });
  cl_kernel kernel = handle_;
  // A variant that cannot be built is the launch's error, and not the query's.
  if (isDecided && !suitsDriverAlone())
    guarded([&] { kernel = instanceFor(currentKey()).kernel.get(); });
  return question(kernel);
}

cl_int LoweredKernel::queryWithArguments(const KernelUse& question) {
  const std::scoped_lock lock(mutex_);
  return question(suitsDriverAlone() ? handle_ : preparedInstance().kernel.get());
}

cl_int LoweredKernel::record(const KernelUse& recordLaunch, bool isMutable) {
  const std::scoped_lock lock(mutex_);
  if (suitsDriverAlone())
    return recordLaunch(handle_);
  const std::string refusal = "a command buffer cannot hold kernel '" + name_ + "'";
  if (isMutable)
    failWith(CL_INVALID_OPERATION, refusal + " as a mutable command, for its images are lowered");
  requireArguments();
  // The recording gets a kernel of its own, because of the quirk late-recorded-arguments.
  Instance instance = makeInstance(currentKey());
  if (!images_.canBeRecorded(instance.form))
    failWith(CL_INVALID_OPERATION, refusal + " with this mixture of the driver's images and "
                                             "emulated ones; use --enable lower-images");
  update(instance);
  return recordLaunch(instance.kernel.get());
}

} // namespace clmend
