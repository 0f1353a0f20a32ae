// The suite of objects' lifetimes, which spans several files.
#pragma once

#include "support/program_fixture.hpp"

namespace host {

struct Lifetimes : Program {
  static constexpr Extent pixel{1, 1, 1};

  /// One pixel of a format that is emulated on every driver of the tests.
  static MemoryHandle createOver(cl_context context, cl_mem buffer) {
    cl_image_desc description = describeImage(CL_MEM_OBJECT_IMAGE2D, pixel);
    description.buffer = buffer;
    return clCreateImage(context, 0, &rgUint8, &description, nullptr, Checked());
  }
};

} // namespace host
