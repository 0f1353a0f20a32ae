#pragma once

#include "programs/lowered_kernel.h"

namespace clmend {

/// A kernel whose code is in a shadow program, or that has lowered arguments. Other kernels are
/// unknown to clmend, and cost nothing.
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
  /// Both are null if no argument is an image or a sampler.
  const Manifest::Kernel* signature() const { return signature_; }
  LoweredKernel* lowered() const { return lowered_.get(); }

private:
  cl_program programHandle_;
  std::shared_ptr<Program> program_;
  std::shared_ptr<Build> build_;
  const Manifest::Kernel* signature_ = nullptr;
  std::unique_ptr<LoweredKernel> lowered_;
};

using Kernels = HandleTable<cl_kernel, const Kernel>;

} // namespace clmend
