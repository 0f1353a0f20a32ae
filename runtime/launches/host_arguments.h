#pragma once

#include "launches/lowered_kernel.h"

namespace clmend {

/// What the host has given a kernel. No driver tells, and a refit or a clone needs it all again.
class HostArguments {
public:
  struct Argument {
    bool isSet = false;
    size_t size = 0;
    /// Empty for local memory and for a null buffer.
    std::string bytes;
    /// In place of those two, for a pointer to shared memory.
    KernelUse setPointer;

    /// Null unless the bytes could be a buffer's handle.
    cl_mem asBuffer() const;
  };

  void note(cl_uint index, size_t size, const void* value);
  void notePointer(cl_uint index, KernelUse set);
  void noteExecInfo(cl_kernel_exec_info name, KernelUse set) { execInfo_[name] = std::move(set); }

  /// One that is not set, past the last.
  const Argument& operator[](size_t index) const;
  size_t size() const { return arguments_.size(); }
  /// Of the arguments without a value, which the local ones are among.
  size_t bytesWithoutValue() const { return bytesWithoutValue_; }
  bool hasShiftedBuffer() const;

  /// Sets those arguments of `kernel` that `isWanted`.
  void giveTo(cl_kernel kernel, const std::function<bool(cl_uint)>& isWanted) const;

private:
  Argument& cleared(cl_uint index);

  std::vector<Argument> arguments_;
  std::map<cl_kernel_exec_info, KernelUse> execInfo_;
  size_t bytesWithoutValue_ = 0;
};

} // namespace clmend
