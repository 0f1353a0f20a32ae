#pragma once

#include "launches/lowered_kernel.h"

namespace clmend {

/// A kernel whose code is in a shadow program, or that has lowered arguments.
class Kernel {
public:
  Kernel(cl_kernel handle, cl_program programHandle, std::shared_ptr<Program> program,
         std::shared_ptr<Build> build);
  /// A clone of `original`.
  Kernel(cl_kernel handle, const Kernel& original);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  ~Kernel();

  cl_program programHandle() const { return programHandle_; }
  const Recipe& recipe() const { return build_->recipe; }
  /// Both are null if no argument is lowered or hidden.
  const Manifest::Kernel* signature() const { return signature_; }
  LoweredKernel* lowered() const { return lowered_.get(); }

private:
  cl_program programHandle_;
  std::shared_ptr<Program> program_;
  std::shared_ptr<Build> build_;
  const Manifest::Kernel* signature_ = nullptr;
  std::unique_ptr<LoweredKernel> lowered_;
  /// The driver would not keep the host's program alive for this kernel.
  bool holdsProgram_ = false;
};

using Kernels = HandleTable<cl_kernel, const Kernel>;

/// Any other kernel. It only keeps its program's record alive, and launches never look it up.
class PlainKernel {
public:
  explicit PlainKernel(cl_program programHandle);
  PlainKernel(const PlainKernel&) = delete;
  PlainKernel& operator=(const PlainKernel&) = delete;
  ~PlainKernel();

  cl_program programHandle() const { return programHandle_; }

private:
  cl_program programHandle_;
  std::shared_ptr<Program> program_;
};

using PlainKernels = HandleTable<cl_kernel, const PlainKernel>;

/// Calls `adapted` with the kernel if it is a lowered one, and otherwise `plain`.
template <typename Adapted, typename Plain>
cl_int route(cl_kernel handle, Adapted adapted, Plain plain) {
  const auto kernel = Kernels::get().find(handle);
  if (!kernel || !kernel->lowered())
    return plain();
  return guarded([&] { return adapted(*kernel->lowered()); });
}

/// clSetKernelArgSVMPointer, or an extension's function of its form.
inline constexpr auto setPointerArgument = [](auto set, cl_kernel handle, cl_uint index,
                                              auto pointer) {
  const auto use = [=](cl_kernel kernel) { return set(kernel, index, pointer); };
  return route(
      handle, [&](LoweredKernel& kernel) { return kernel.setPointer(index, use); },
      [&] { return use(handle); });
};

/// clSetKernelExecInfo, or an extension's function of its form.
inline constexpr auto setExecInfo = [](auto set, cl_kernel handle, auto... setting) {
  return route(
      handle, [&](LoweredKernel& kernel) { return kernel.setExecInfo(set, setting...); },
      [&] { return set(handle, setting...); });
};

} // namespace clmend
