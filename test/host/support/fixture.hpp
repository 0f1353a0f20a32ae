// The base of every suite, with the formats, pixels and kernel that several of them use.
#pragma once

#include "support/workbench.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

namespace host {

inline constexpr cl_image_format rgbaUint8{CL_RGBA, CL_UNSIGNED_INT8};
inline constexpr cl_image_format rgbaFloat{CL_RGBA, CL_FLOAT};
inline constexpr cl_image_format rgUint8{CL_RG, CL_UNSIGNED_INT8};

inline constexpr const char* copyKernelSource = R"(
__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
__kernel void copy(__read_only image2d_t source, __write_only image2d_t target) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imageui(target, at, read_imageui(source, nearest, at));
}
)";

/// Never zero, and with a prime period, so that a wrong pitch or offset shows.
inline Bytes patternBytes(std::size_t count) {
  Bytes bytes(count);
  for (std::size_t i = 0; i < count; ++i)
    bytes[i] = 1 + i % 251;
  return bytes;
}

/// Callbacks may come late, from another thread.
template <class Condition>
bool eventually(Condition condition) {
  for (int attempt = 0; attempt < 1000 && !condition(); ++attempt)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return condition();
}

struct Fixture : testing::Test, Workbench {
  using Workbench::Workbench;

  MemoryHandle create2D(Extent size, const Bytes& pixels,
                        cl_image_format format = rgbaUint8) const {
    return createImage(format, CL_MEM_OBJECT_IMAGE2D, size, pixels);
  }

  /// Runs a kernel that takes a source and a target image, and expects it to copy.
  void expectCopies(cl_kernel kernel, cl_image_format format = rgbaUint8) const {
    constexpr Extent size{32, 32, 1};
    const Bytes pixels = patternBytes(32 * 32 * (format.image_channel_order == CL_RG ? 2 : 4));
    const auto source = create2D(size, pixels, format);
    const auto target = create2D(size, Bytes(pixels.size()), format);
    setArguments(kernel, source, target);
    launch(kernel, size);
    EXPECT_EQ(readImage(target, size), pixels);
  }
};

} // namespace host
