// How a lowered kernel takes the host's arguments, and passes them to a variant.
#include "icd/info.h"
#include "images/sampler.h"
#include "launches/lowered_kernel.h"
#include "launches/stray_handles.h"

namespace clmend {
namespace {

using Role = Manifest::Argument::Role;

cl_uint codeOf(const Image& image) { return image.format.channels > 0 ? image.code : 0; }

template <typename Handle>
Handle handleIn(size_t size, const void* value) {
  require(size == sizeof(void*), CL_INVALID_ARG_SIZE);
  require(value, CL_INVALID_ARG_VALUE);
  Handle handle = nullptr;
  std::memcpy(static_cast<void*>(&handle), value, size); // The host need not align it.
  return handle;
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
    rejectStrayHandle(handle_, index, size, value);
    check(driver().clSetKernelArg(handle_, index, size, value)); // It knows what is valid.
    argument.size = size;
    argument.bytes.assign(value ? std::string_view(static_cast<const char*>(value), size) : "");
    argument.setPointer = nullptr;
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
  cl_uint code = 0;
  if (!emulated && !build_.recipe.form) {
    check(driver().clSetKernelArg(handle_, argument.lowered->index, size, value));
    if (image && !fullestForm_.driverShapes[indexOf(kind.shape)])
      code = codeOf(describeDriverImage(image));
  } else {
    const auto described =
        emulated ? emulated : std::make_shared<const Image>(describeDriverImage(image));
    require(described->shape() == kind.shape, CL_INVALID_MEM_OBJECT);
    const cl_mem_flags flags = described->flags;
    require(!(kind.access == Access::ReadOnly && (flags & CL_MEM_WRITE_ONLY)) &&
                !(kind.access == Access::WriteOnly && (flags & CL_MEM_READ_ONLY)),
            CL_INVALID_ARG_VALUE);
    code = codeOf(*described);
  }
  if (!emulated || !argument.emulated || code != argument.code)
    current_ = nullptr;
  argument.code = code;
  argument.image = image;
  argument.emulated = std::move(emulated);
}

void LoweredKernel::setSampler(Argument& argument, size_t size, const void* value) {
  auto* sampler = handleIn<cl_sampler>(size, value);
  // The driver would crash on one of clmend's, which can come from another context.
  const bool reachesDriver = !build_.recipe.form || fullestForm_.driverSamplers;
  require(sampler && !(reachesDriver && isEmulated(sampler)), CL_INVALID_SAMPLER);
  if (!build_.recipe.form)
    check(driver().clSetKernelArg(handle_, argument.lowered->index, size, value));
  const cl_uint code = samplerCode(sampler);
  if (code != argument.code)
    current_ = nullptr;
  argument.sampler = sampler;
  argument.code = code;
}

cl_int LoweredKernel::setPointer(cl_uint index, const KernelUse& set) {
  require(index < arguments_.size(), CL_INVALID_ARG_INDEX);
  const std::scoped_lock lock(mutex_);
  require(!arguments_[index].lowered, CL_INVALID_ARG_VALUE);
  check(set(handle_));
  arguments_[index].setPointer = set;
  arguments_[index].stamp = ++clock_;
  return CL_SUCCESS;
}

cl_int LoweredKernel::setExecInfo(decltype(&clSetKernelExecInfo) set, cl_kernel_exec_info name,
                                  size_t size, const void* value) {
  check(set(handle_, name, size, value));
  const std::scoped_lock lock(mutex_);
  const std::string bytes = value ? std::string(static_cast<const char*>(value), size) : "";
  const KernelUse& repeat = execInfo_[name] = [set, name, bytes](cl_kernel kernel) {
    return set(kernel, name, bytes.size(), bytes.empty() ? nullptr : bytes.data());
  };
  for (const Instance& instance : instances_)
    check(repeat(instance.kernel.get()));
  return CL_SUCCESS;
}

void LoweredKernel::copyArguments(LoweredKernel& original) {
  const std::scoped_lock lock(mutex_, original.mutex_);
  arguments_ = original.arguments_;
  execInfo_ = original.execInfo_;
  clock_ = original.clock_;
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
      set(hidden++, argument.code);
    } else if (argument.sampler) {
      set(index, argument.code);
    } else if (isStale && argument.setPointer) {
      check(argument.setPointer(kernel));
    } else if (isStale) {
      check(driver().clSetKernelArg(kernel, index, argument.size,
                                    argument.bytes.empty() ? nullptr : argument.bytes.data()));
    }
  }
  instance.stamp = clock_;
}

} // namespace clmend
