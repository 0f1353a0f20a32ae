#pragma once

#include "launches/host_arguments.h"
#include "launches/parts.h"

namespace clmend {

/// What a kernel's launches on one device are known to need.
struct Lessons {
  /// Those that are enforced, by the driver or in its place.
  Limits limits;
  bool needsEvenGroups = false;
  /// For each refit. A driver may read a kernel's arguments late, so each piece has its own.
  std::map<Refit, std::vector<AdoptedKernel>> refitted;
};

/// Any kernel in the host's hands. Most of its launches go straight on; the others are fitted.
class HostKernel {
public:
  static void add(cl_kernel handle, HostArguments arguments);
  static void remove(cl_kernel handle);
  /// Null for any other handle. The record lasts as long as the kernel.
  static HostKernel* find(cl_kernel handle);

  explicit HostKernel(HostArguments given) : arguments(std::move(given)) {}

  /// `part` is the kernel for the launch's device.
  cl_int launch(cl_kernel part, const Launch& launch);
  /// Whether the driver's kernel would be wrong for these arguments, whatever the range.
  bool isOnlyForRefits(cl_kernel part) const;

  HostArguments arguments;

private:
  void study(cl_kernel part);
  bool looksPlain(const Range& range) const;

  std::once_flag studied_;
  /// These two hold for all the kernel's devices.
  Limits limits_;
  size_t spareLocalBytes_ = SIZE_MAX;
  std::atomic<bool> isWatched_ = false;

  std::mutex mutex_;
  std::map<const Device*, Lessons> lessons_;
};

} // namespace clmend
