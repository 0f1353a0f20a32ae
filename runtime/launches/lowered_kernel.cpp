// How a lowered kernel chooses its variant, and launches it.
#include "launches/lowered_kernel.h"

#include "icd/info.h"
#include "images/transfers.h"

#include <algorithm>

namespace clmend {
namespace {

/// The lane of Image::layout() that holds the format, and the one field of a sampler.
constexpr cl_uint formatField = 5;

cl_uint axesOf(Shape shape) {
  return shape == Shape::Line || shape == Shape::LineBuffer                            ? 1
         : shape == Shape::LineArray || shape == Shape::Plane || shape == Shape::Depth ? 2
                                                                                       : 3;
}

/// Past this, a kernel's oldest instance makes way. Its program stays built.
constexpr size_t mostInstances = 128;

cl_int enqueue(cl_kernel kernel, const Launch& launch) {
  if (launch.type == CL_COMMAND_TASK)
    return driver().clEnqueueTask(launch.queue, kernel, launch.waitCount, launch.waitList,
                                  launch.event);
  const Range& range = launch.range;
  return driver().clEnqueueNDRangeKernel(launch.queue, kernel, range.dimensions, range.offset,
                                         range.global, range.local, launch.waitCount,
                                         launch.waitList, launch.event);
}

} // namespace

bool LoweredKernel::suitsDriverAlone() const {
  return !build_.recipe.form && std::ranges::none_of(arguments_, [](const Argument& argument) {
    return !!argument.emulated;
  });
}

/// The image is the driver's, but the kernel uses such images in a way that the driver cannot.
bool LoweredKernel::needsStaging(const Argument& argument) const {
  return argument.image && !argument.emulated &&
         !fullestForm_.driverShapes[indexOf(argument.lowered->kind.shape)];
}

bool LoweredKernel::needsStaging() const {
  return std::ranges::any_of(arguments_, [&](const Argument& each) { return needsStaging(each); });
}

void LoweredKernel::requireArguments() const {
  require(std::ranges::count(arguments_, 0U, &Argument::stamp) == 0, CL_INVALID_KERNEL_ARGS);
}

VariantKey LoweredKernel::currentKey() const {
  VariantKey key;
  for (const Argument& argument : arguments_) {
    if (!argument.lowered)
      continue;
    cl_uint code = argument.code;
    if (argument.emulated || needsStaging(argument)) {
      if (code == 0)
        failWith(CL_IMAGE_FORMAT_NOT_SUPPORTED,
                 "kernel '" + name_ + "' needs its images emulated, and the format of '" +
                     argument.lowered->name + "' cannot be");
      key.formats.insert(code);
      // The axes that a shape does not have fold away.
      for (cl_uint axis = axesOf(argument.lowered->kind.shape); axis < 3; ++axis)
        key.constants.push_back({argument.lowered->index, axis, 1});
    } else if (argument.image) {
      code = 0;
      key.form.driverShapes.set(indexOf(argument.lowered->kind.shape));
    }
    key.constants.push_back({argument.lowered->index, formatField, code});
  }
  key.form.driverSamplers = key.form.driverShapes.any() || build_.recipe.manifest.keepsDriverImages;
  return key;
}

LoweredKernel::Instance LoweredKernel::makeInstance(const VariantKey& key) const {
  auto* code = ask<cl_program>(driver().clGetKernelInfo, handle_, CL_KERNEL_PROGRAM);
  const Variants::Choice choice = build_.variants.choose(build_.recipe, code, name_, key);
  Owned<cl_kernel> kernel(create(driver().clCreateKernel, choice.program, name_.c_str()));
  for (const auto& [name, set] : execInfo_)
    check(set(kernel.get()));
  return {key, std::move(kernel), choice.form};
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

/// Copies the driver's images to buffers on the device, launches on those, and copies them back.
void LoweredKernel::launchStaged(const Launch& launch) {
  requireArguments();
  Instance& instance = instanceFor(currentKey());
  Command command(launch.queue, launch.waitCount, launch.waitList, launch.event);
  struct Stage {
    cl_mem buffer = nullptr;
    ImagePlace place;
    bool isWritten = false;
  };
  std::map<cl_mem, Stage> stages;
  const std::vector<Argument> hostArguments = arguments_;
  const cl_int status = guarded([&] {
    for (Argument& argument : arguments_) {
      if (!needsStaging(argument))
        continue;
      Image image = describeDriverImage(argument.image);
      Stage& stage = stages[argument.image];
      if (!stage.buffer) {
        stage = {command.scratch(image.grid.span(image.grid.extent)), {argument.image, image, {}}};
        copyWithBuffer(command, stage.place, image.grid.extent, Direction::FromImage, stage.buffer,
                       0);
      }
      stage.isWritten |= argument.lowered->kind.access != Access::ReadOnly;
      image.buffer = stage.buffer;
      argument.emulated = std::make_shared<const Image>(std::move(image));
      argument.stamp = ++clock_;
    }
    update(instance);
    command.step(
        [&](cl_command_queue queue, cl_uint count, const cl_event* waits, cl_event* event) {
          return enqueue(instance.kernel.get(),
                         {queue, launch.range, count, waits, event, launch.type});
        });
    for (const auto& [handle, stage] : stages)
      if (stage.isWritten)
        copyWithBuffer(command, stage.place, stage.place.image.grid.extent, Direction::ToImage,
                       stage.buffer, 0);
    command.finish(launch.type);
  });
  arguments_ = hostArguments;
  check(status);
}

cl_int LoweredKernel::launch(const Launch& launch) {
  const std::scoped_lock lock(mutex_);
  if (!current_) {
    if (suitsDriverAlone())
      return enqueue(handle_, launch);
    require(launch.queue, CL_INVALID_COMMAND_QUEUE);
    if (needsStaging()) {
      launchStaged(launch);
      return CL_SUCCESS;
    }
  }
  current_ = &preparedInstance();
  return enqueue(current_->kernel.get(), launch);
}

cl_int LoweredKernel::query(const KernelUse& question) {
  const std::scoped_lock lock(mutex_);
  const bool isDecided = std::ranges::none_of(
      arguments_, [](const Argument& argument) { return argument.lowered && argument.stamp == 0; });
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
  // The recording gets a kernel of its own, for PoCL 3.1 reads the arguments only when it plays.
  Instance instance = makeInstance(currentKey());
  // It would miss the staging copies, and could outlive a placeholder.
  for (const Argument& argument : arguments_)
    if (needsStaging(argument) ||
        (argument.emulated && instance.form.driverShapes[indexOf(argument.lowered->kind.shape)]))
      failWith(CL_INVALID_OPERATION, refusal + " with this mixture of the driver's images and "
                                               "emulated ones; use --enable lower-images");
  update(instance);
  return recordLaunch(instance.kernel.get());
}

} // namespace clmend
