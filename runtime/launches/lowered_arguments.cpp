// How a lowered kernel takes the host's arguments, and passes them to a variant.
#include "launches/lowered_kernel.h"

#include <algorithm>

namespace clmend {

LoweredKernel::LoweredKernel(cl_kernel handle, std::string name, const Manifest::Kernel& signature,
                             Build& build)
    : handle_(handle), name_(std::move(name)), build_(build), signature_(signature),
      arguments_(signature.arity), images_(handle, name_, signature, build.recipe) {
  for (const Manifest::Argument& argument : signature.lowered)
    arguments_[argument.index].lowered = &argument;
}

bool LoweredKernel::takesAsGiven(cl_uint index) const {
  return index < arguments_.size() &&
         (!signature_.loweredAt(index) || build_.manifestState() != SpareCheck::State::Holds);
}

cl_int LoweredKernel::setArgument(cl_uint index, size_t size, const void* value) {
  require(index < arguments_.size(), CL_INVALID_ARG_INDEX);
  const std::scoped_lock lock(mutex_);
  Argument& argument = arguments_[index];
  if (!takesAsGiven(index)) {
    const ImageArguments::Change change = images_.set(*argument.lowered, size, value);
    argument.isDeferred = false;
    if (change == ImageArguments::Change::Nothing)
      return CL_SUCCESS;
    if (change == ImageArguments::Change::Variant)
      current_ = nullptr;
  } else {
    check(driver().clSetKernelArg(handle_, index, size, value)); // It knows what is valid.
    argument.isDeferred = argument.lowered != nullptr;
    argument.size = size;
    argument.bytes.assign(value ? std::string_view(static_cast<const char*>(value), size) : "");
    argument.setPointer = nullptr;
  }
  argument.stamp = ++clock_;
  return CL_SUCCESS;
}

cl_int LoweredKernel::setPointer(cl_uint index, const KernelUse& set) {
  require(index < arguments_.size(), CL_INVALID_ARG_INDEX);
  const std::scoped_lock lock(mutex_);
  require(takesAsGiven(index), CL_INVALID_ARG_VALUE);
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
  images_.copyFrom(original.images_);
  execInfo_ = original.execInfo_;
  clock_ = original.clock_;
}

void LoweredKernel::requireArguments() {
  require(std::ranges::count(arguments_, 0U, &Argument::stamp) == 0, CL_INVALID_KERNEL_ARGS);
  for (Argument& argument : arguments_)
    if (argument.isDeferred) {
      images_.set(*argument.lowered, argument.size,
                  argument.bytes.empty() ? nullptr : argument.bytes.data());
      argument.isDeferred = false;
    }
}

void LoweredKernel::update(Instance& instance) {
  cl_kernel kernel = instance.kernel.get();
  const auto isStale = [&](cl_uint index) { return arguments_[index].stamp > instance.stamp; };
  cl_uint position = 0;
  for (; position < arguments_.size(); ++position) {
    const Argument& argument = arguments_[position];
    if (!isStale(position))
      continue;
    if (argument.lowered)
      images_.pass(kernel, position, instance.form);
    else if (argument.setPointer)
      check(argument.setPointer(kernel));
    else
      check(driver().clSetKernelArg(kernel, position, argument.size,
                                    argument.bytes.empty() ? nullptr : argument.bytes.data()));
  }
  for (const Manifest::HiddenArgument& hidden : signature_.hidden) {
    if (hidden.needsDriverForm && !images_.hasDriverForm(hidden.of, instance.form))
      continue;
    if (isStale(hidden.of) && hidden.kind == Manifest::HiddenArgument::Kind::LocalSize) {
      const auto size = static_cast<cl_uint>(arguments_[hidden.of].size);
      check(driver().clSetKernelArg(kernel, position, sizeof size, &size));
    } else if (isStale(hidden.of))
      images_.passHidden(kernel, position, hidden);
    ++position;
  }
  instance.stamp = clock_;
}

} // namespace clmend
