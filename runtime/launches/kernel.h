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
  const std::shared_ptr<Build>& build() const { return build_; }
  /// Null unless the driver's kernel has the lowered arguments.
  const Manifest::Kernel* signature() const { return recipe().form ? signature_ : nullptr; }
  /// Null if no argument is lowered or hidden, or if the spare has turned out not to fit.
  LoweredKernel* lowered() const {
    return build_->manifestState() == SpareCheck::State::Fails ? nullptr : lowered_.get();
  }
  /// Whether the manifest describes this kernel. For a spare, finding out may take a build.
  bool manifestHolds() const;

private:
  cl_program programHandle_;
  std::shared_ptr<Program> program_;
  std::shared_ptr<Build> build_;
  const Manifest::Kernel* signature_ = nullptr;
  std::unique_ptr<LoweredKernel> lowered_;
  /// The spare has a kernel of this name, but not with the driver's number of arguments.
  bool differsFromSpare_ = false;
  /// The driver would not keep the host's program alive for this kernel.
  bool holdsProgram_ = false;
};

using Kernels = HandleTable<cl_kernel, const Kernel>;

/// Any other kernel. It only keeps its program's record alive, if there is one, and launches never
/// look it up.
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
  // Another thread may yet find that the spare does not hold, so this is asked only once.
  const auto lowered = kernel ? kernel->lowered() : nullptr;
  if (!lowered)
    return plain();
  return guarded([&] { return adapted(*lowered); });
}

inline cl_int launchAsItIs(cl_kernel handle, const Launch& launch) {
  return route(
      handle, [&](LoweredKernel& kernel) { return kernel.launch(launch); },
      [&] { return launch.enqueue(handle); });
}

/// clReleaseKernel.
cl_int releaseKernel(cl_kernel kernel);

} // namespace clmend
