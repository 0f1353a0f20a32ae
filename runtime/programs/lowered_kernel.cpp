#include "programs/lowered_kernel.h"

#include "device/info.h"
#include "images/sampler.h"
#include "images/transfers.h"

#include <algorithm>

namespace clmend {
namespace {

using Role = Manifest::Argument::Role;

/// The lane of Image::layout() that holds the format, and the one field of a sampler.
constexpr cl_uint formatField = 5;

cl_uint axesOf(Shape shape) {
  return shape == Shape::Line || shape == Shape::LineBuffer                            ? 1
         : shape == Shape::LineArray || shape == Shape::Plane || shape == Shape::Depth ? 2
                                                                                       : 3;
}

/// Past this, a kernel's oldest instance makes way. Its program stays built.
constexpr size_t mostInstances = 128;

template <typename Handle>
Handle handleIn(size_t size, const void* value) {
  require(size == sizeof(void*), CL_INVALID_ARG_SIZE);
  require(value, CL_INVALID_ARG_VALUE);
  return *static_cast<const Handle*>(value);
}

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

LoweredKernel::LoweredKernel(cl_kernel handle, std::string name, const Manifest::Kernel& signature,
                             Build& build)
    : handle_(handle), name_(std::move(name)), build_(build),
      context_(ask<cl_context>(driver().clGetKernelInfo, handle, CL_KERNEL_CONTEXT)),
      fullestForm_(build.recipe.fullestForm(context_)), arguments_(signature.arity) {
  for (const Manifest::Argument& argument : signature.lowered)
    arguments_[argument.index].lowered = &argument;
}

cl_int LoweredKernel::setArgument(cl_uint index, size_t size, const void* value) {
  require(index < arguments_.size(), CL_INVALID_ARG_INDEX);
  const std::scoped_lock lock(mutex_);
  Argument& argument = arguments_[index];
  if (!argument.lowered) {
    check(driver().clSetKernelArg(handle_, index, size, value)); // It knows what is valid.
    argument.size = size;
    argument.bytes.assign(value ? std::string_view(static_cast<const char*>(value), size) : "");
    argument.sharedPointer.reset();
  } else if (argument.lowered->role == Role::Image) {
    if (argument.emulated && argument.emulated == Images::get().find(handleIn<cl_mem>(size, value)))
      return CL_SUCCESS; // Nothing changes.
    setImage(argument, size, value);
  } else {
    setSampler(argument, size, value);
  }
  argument.stamp = ++clock_;
  return CL_SUCCESS;
}

void LoweredKernel::setImage(Argument& argument, size_t size, const void* value) {
  auto* image = handleIn<cl_mem>(size, value);
  auto emulated = Images::get().find(image);
  const ImageKind kind = argument.lowered->kind;
  if (!emulated && !build_.recipe.form) {
    check(driver().clSetKernelArg(handle_, argument.lowered->index, size, value));
  } else {
    const auto described =
        emulated ? emulated : std::make_shared<const Image>(describeDriverImage(image));
    require(described->shape() == kind.shape, CL_INVALID_MEM_OBJECT);
    const cl_mem_flags flags = described->flags;
    require(!(kind.access == Access::ReadOnly && (flags & CL_MEM_WRITE_ONLY)) &&
                !(kind.access == Access::WriteOnly && (flags & CL_MEM_READ_ONLY)),
            CL_INVALID_ARG_VALUE);
  }
  if (!emulated || !argument.emulated || emulated->code != argument.emulated->code)
    current_ = nullptr;
  argument.image = image;
  argument.emulated = std::move(emulated);
}

void LoweredKernel::setSampler(Argument& argument, size_t size, const void* value) {
  auto* sampler = handleIn<cl_sampler>(size, value);
  require(sampler, CL_INVALID_SAMPLER);
  if (!build_.recipe.form)
    check(driver().clSetKernelArg(handle_, argument.lowered->index, size, value));
  const cl_uint code = samplerCode(sampler);
  if (code != argument.samplerCode)
    current_ = nullptr;
  argument.sampler = sampler;
  argument.samplerCode = code;
}

cl_int LoweredKernel::setSharedPointer(cl_uint index, const void* pointer) {
  require(index < arguments_.size(), CL_INVALID_ARG_INDEX);
  const std::scoped_lock lock(mutex_);
  require(!arguments_[index].lowered, CL_INVALID_ARG_VALUE);
  check(driver().clSetKernelArgSVMPointer(handle_, index, pointer));
  arguments_[index].sharedPointer = pointer;
  arguments_[index].stamp = ++clock_;
  return CL_SUCCESS;
}

cl_int LoweredKernel::setExecInfo(cl_kernel_exec_info name, size_t size, const void* value) {
  check(driver().clSetKernelExecInfo(handle_, name, size, value));
  const std::scoped_lock lock(mutex_);
  execInfo_[name].assign(static_cast<const char*>(value), size);
  for (const Instance& instance : instances_)
    check(driver().clSetKernelExecInfo(instance.kernel.get(), name, size, value));
  return CL_SUCCESS;
}

void LoweredKernel::copyArguments(LoweredKernel& original) {
  const std::scoped_lock lock(mutex_, original.mutex_);
  arguments_ = original.arguments_;
  execInfo_ = original.execInfo_;
  clock_ = original.clock_;
}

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

VariantKey LoweredKernel::currentKey() const {
  VariantKey key;
  for (const Argument& argument : arguments_) {
    require(argument.stamp != 0, CL_INVALID_KERNEL_ARGS);
    if (!argument.lowered)
      continue;
    cl_uint code = argument.samplerCode;
    if (argument.emulated) {
      code = argument.emulated->code;
      key.formats.insert(code);
      // The axes that a shape does not have fold away.
      for (cl_uint axis = axesOf(argument.lowered->kind.shape); axis < 3; ++axis)
        key.constants.push_back({argument.lowered->index, axis, 1});
    } else if (argument.image) {
      key.form.driverShapes.set(indexOf(argument.lowered->kind.shape));
    }
    key.constants.push_back({argument.lowered->index, formatField, code});
  }
  key.form.driverSamplers = key.form.driverShapes.any() || build_.recipe.manifest.keepsDriverImages;
  return key;
}

LoweredKernel::Instance& LoweredKernel::currentInstance() {
  if (current_)
    return *current_;
  const VariantKey key = currentKey();
  if (const auto known = std::ranges::find(instances_, key, &Instance::key);
      known != instances_.end())
    return *(current_ = &*known);

  auto* code = ask<cl_program>(driver().clGetKernelInfo, handle_, CL_KERNEL_PROGRAM);
  const Variants::Choice choice = build_.variants.choose(build_.recipe, code, name_, key);
  Owned<cl_kernel> kernel(create(driver().clCreateKernel, choice.program, name_.c_str()));
  for (const auto& [name, value] : execInfo_)
    check(driver().clSetKernelExecInfo(kernel.get(), name, value.size(), value.data()));
  if (instances_.size() == mostInstances)
    instances_.pop_front();
  return *(current_ = &instances_.emplace_back(Instance{key, std::move(kernel), choice.form}));
}

/// The order of the hidden arguments is that of the macros in kernels/image_arguments.cl.
void LoweredKernel::update(Instance& instance) {
  cl_kernel kernel = instance.kernel.get();
  auto hidden = static_cast<cl_uint>(arguments_.size());
  for (cl_uint index = 0; index < arguments_.size(); ++index) {
    const Argument& argument = arguments_[index];
    const bool isStale = argument.stamp > instance.stamp;
    const auto set = [&](cl_uint position, const auto& value) {
      if (isStale)
        check(driver().clSetKernelArg(kernel, position, sizeof value,
                                      static_cast<const void*>(&value)));
    };

    if (argument.image) {
      const Shape shape = argument.lowered->kind.shape;
      cl_mem pixels = argument.emulated ? argument.emulated->buffer : nullptr;
      set(hidden++, argument.emulated && isStale ? argument.emulated->layout() : cl_uint8{});
      if (instance.form.driverShapes[indexOf(shape)]) {
        set(index,
            pixels && isStale ? build_.variants.placeholder(context_, shape) : argument.image);
        set(hidden++, pixels);
      } else {
        set(index, pixels);
      }
    } else if (argument.sampler && instance.form.driverSamplers) {
      set(index, argument.sampler);
      set(hidden++, argument.samplerCode);
    } else if (argument.sampler) {
      set(index, argument.samplerCode);
    } else if (isStale && argument.sharedPointer) {
      check(driver().clSetKernelArgSVMPointer(kernel, index, *argument.sharedPointer));
    } else if (isStale) {
      check(driver().clSetKernelArg(kernel, index, argument.size,
                                    argument.bytes.empty() ? nullptr : argument.bytes.data()));
    }
  }
  instance.stamp = clock_;
}

/// Copies the driver's images to buffers on the device, launches on those, and copies them back.
void LoweredKernel::launchStaged(const Launch& launch) {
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
      if (image.format.channels == 0)
        failWith(CL_IMAGE_FORMAT_NOT_SUPPORTED, "kernel '" + name_ +
                                                    "' needs its images emulated, "
                                                    "and the format of '" +
                                                    argument.lowered->name + "' cannot be");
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
    current_ = nullptr;
    update(currentInstance());
    command.step(
        [&](cl_command_queue queue, cl_uint count, const cl_event* waits, cl_event* event) {
          return enqueue(current_->kernel.get(),
                         {queue, launch.range, count, waits, event, launch.type});
        });
    for (const auto& [handle, stage] : stages)
      if (stage.isWritten)
        copyWithBuffer(command, stage.place, stage.place.image.grid.extent, Direction::ToImage,
                       stage.buffer, 0);
    command.finish(launch.type);
  });
  arguments_ = hostArguments;
  current_ = nullptr;
  check(status);
}

cl_int LoweredKernel::launch(const Launch& launch) {
  const std::scoped_lock lock(mutex_);
  if (!current_) {
    if (suitsDriverAlone())
      return enqueue(handle_, launch);
    require(launch.queue, CL_INVALID_COMMAND_QUEUE);
    if (std::ranges::any_of(arguments_,
                            [&](const Argument& argument) { return needsStaging(argument); })) {
      launchStaged(launch);
      return CL_SUCCESS;
    }
  }
  Instance& instance = currentInstance();
  if (instance.stamp != clock_)
    update(instance);
  return enqueue(instance.kernel.get(), launch);
}

} // namespace clmend
