#pragma once

#include "launches/kernel.h"

namespace clmend {

/// The emulated images that the host has given to a kernel which takes only the driver's, as one
/// from a driver's own binary does. Each launch copies them to images of the driver's, and back.
class ConvertedArguments {
public:
  /// The kernel's record, which is made if there is none.
  static std::shared_ptr<ConvertedArguments> of(cl_kernel handle);

  explicit ConvertedArguments(cl_kernel handle);
  /// For a clone of the original's kernel.
  ConvertedArguments(cl_kernel handle, ConvertedArguments& original);

  void set(cl_uint index, std::shared_ptr<const Image> image);
  void forget(cl_uint index);
  bool isEmpty();

  cl_int launch(const Launch& launch);

private:
  struct Slot {
    std::shared_ptr<const Image> image;
    /// What the driver's kernel has between launches.
    std::shared_ptr<std::remove_pointer_t<cl_mem>> placeholder;
  };

  bool driverHasFormatOf(const Image& image) const;
  void requireConverter();
  void pass(cl_uint index, cl_mem image) const;

  cl_kernel handle_;
  cl_context context_;
  std::mutex mutex_;
  std::map<cl_uint, Slot> slots_;
  std::shared_ptr<Build> converter_;
};

using ConvertedKernels = HandleTable<cl_kernel, ConvertedArguments>;

} // namespace clmend
