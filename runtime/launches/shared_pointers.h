#pragma once

#include "launches/host_kernel.h"
#include "launches/split_kernel.h"

namespace clmend {

/// clSetKernelArgSVMPointer, or an extension's function of its form.
inline constexpr auto setPointerArgument = [](auto set, cl_kernel handle, cl_uint index,
                                              auto pointer) {
  const auto use = [=](cl_kernel kernel) { return set(kernel, index, pointer); };
  const auto setOnPart = [=](cl_kernel part) {
    return route(
        part, [&](LoweredKernel& kernel) { return kernel.setPointer(index, use); },
        [&] { return use(part); });
  };
  return guarded([&] {
    check(forEachPart(handle, setOnPart));
    if (HostKernel* kernel = HostKernel::find(handle))
      kernel->arguments.notePointer(index, setOnPart);
  });
};

/// clSetKernelExecInfo, or an extension's function of its form.
inline constexpr auto setExecInfo = [](auto set, cl_kernel handle, cl_kernel_exec_info name,
                                       size_t size, const void* value) {
  return guarded([&] {
    const std::string bytes = value ? std::string(static_cast<const char*>(value), size) : "";
    const auto setOnPart = [=](cl_kernel part) {
      const void* copy = value ? bytes.data() : nullptr;
      return route(
          part, [&](LoweredKernel& kernel) { return kernel.setExecInfo(set, name, size, copy); },
          [&] { return set(part, name, size, copy); });
    };
    check(forEachPart(handle, setOnPart));
    if (HostKernel* kernel = HostKernel::find(handle))
      kernel->arguments.noteExecInfo(name, setOnPart);
  });
};

} // namespace clmend
