#pragma once

#include "icd/dispatch.h"

#include <array>
#include <cstddef>
#include <cstring>

namespace clmend {

/// The one function that OpenCL 3.1 adds. The headers that clmend is built with need not know it.
using SuggestLocalWorkSize = cl_int (*)(cl_command_queue, cl_kernel, cl_uint, const size_t*,
                                        const size_t*, size_t*);
inline constexpr const char* suggestLocalWorkSizeName = "clGetKernelSuggestedLocalWorkSize";

/// A loader's dispatch table, up to OpenCL 3.1.
struct LoaderTable {
  static constexpr size_t sizeOf30 =
      offsetof(cl_icd_dispatch, clSetContextDestructorCallback) + sizeof(void*);

  std::array<void*, sizeOf30 / sizeof(void*)> upTo30{};
  SuggestLocalWorkSize suggestLocalWorkSize = nullptr;

  cl_icd_dispatch calls() const {
    cl_icd_dispatch named{};
    std::memcpy(&named, static_cast<const void*>(upTo30.data()), sizeOf30);
    return named;
  }
  void setCalls(const cl_icd_dispatch& named) {
    std::memcpy(static_cast<void*>(upTo30.data()), &named, sizeOf30);
  }
};

} // namespace clmend

/// Adapts the table of a front, which may be in another library: the stand-in.
extern "C" __attribute__((visibility("default"))) void clmend_attach_front(clmend::LoaderTable*);
