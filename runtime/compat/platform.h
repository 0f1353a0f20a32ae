#pragma once

#include "compat/compat.h"

#include <bitset>
#include <cstddef>

// What a driver really has. A loader jumps through the driver's table without looking, so an entry
// that is null, or past the end of an older table, crashes the host.
namespace clmend {

using Api = cl_icd_dispatch;

/// These throw the driver's Failure for a bad handle.
inline cl_platform_id platformOf(cl_platform_id platform) { return platform; }
cl_platform_id platformOf(cl_device_id device);
cl_platform_id platformOf(cl_context context);
cl_platform_id platformOf(cl_command_queue queue);
cl_platform_id platformOf(cl_mem memory);
cl_platform_id platformOf(cl_sampler sampler);
cl_platform_id platformOf(cl_program program);
cl_platform_id platformOf(cl_kernel kernel);
cl_platform_id platformOf(cl_event event);

class Platform {
public:
  using Slots = std::bitset<offsetof(Api, clSetContextDestructorCallback) / sizeof(void*) + 1>;

  static const Platform& of(cl_platform_id handle);
  /// The platform that `of` gave last, if the object has the same table. It asks no driver.
  static const Platform* recent(const void* object);

  explicit Platform(cl_platform_id handle);

  int version() const { return version_; }
  bool has(size_t slot) const { return !table_ || slots_[slot]; }

private:
  int version_;
  /// Null where the loader does not use one, and so answers for a missing entry itself.
  const void* const* table_ = nullptr;
  Slots slots_;
};

template <auto call>
size_t slotOf() {
  return reinterpret_cast<const void* const*>(&(bareDriver().*call)) -
         reinterpret_cast<const void* const*>(&bareDriver());
}

/// The version of OpenCL that brought the entry.
int versionOfSlot(size_t slot);

/// Whether the call can be made for this object. The loader judges a null one.
template <auto call, typename Handle>
bool driverHas(Handle handle) {
  if (!handle)
    return true;
  const Platform* recent = Platform::recent(handle);
  return (recent ? *recent : Platform::of(platformOf(handle))).has(slotOf<call>());
}

template <typename Handle>
bool isOlderThan(int version, Handle handle) {
  return Platform::of(platformOf(handle)).version() < version;
}

} // namespace clmend
