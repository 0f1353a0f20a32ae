// The suite of calls on programs and kernels, which spans several files.
#pragma once

#include "support/fixture.hpp"

namespace host {

/// A kernel with each kind of argument, where the image is not last.
inline constexpr const char* scaleKernelSource = R"(
#ifndef OFFSET
#define OFFSET 0
#endif
__kernel void scale(__read_only image2d_t image, sampler_t sampler, uint factor,
                    __local uint* scratch, __global uint* out) {
  scratch[0] = read_imageui(image, sampler, (int2)(5, 0)).x;
  out[0] = scratch[0] * factor + OFFSET;
}
)";

/// Gives 7 times the factor. No driver builds it as it is with -DNEEDS_MEND.
inline constexpr const char* sevenKernelSource = R"(
#ifdef NEEDS_MEND
__kernel void seven(ulong factor, __global __write_only uint* out) { out[0] = 7 * factor; }
#else
__kernel void seven(ulong factor, __global uint* out) { out[0] = 7 * factor; }
#endif
)";

struct Program : Fixture {
  using Fixture::Fixture;

  /// With these arguments, `scale` gives 7 times the factor, plus OFFSET.
  void setScaleArguments(cl_kernel kernel, cl_uint factor) const {
    setArguments(kernel, image, sampler, factor);
    check(clSetKernelArg(kernel, 3, sizeof(cl_uint), nullptr));
    setArgument(kernel, 4, out);
  }

  cl_uint resultOf(cl_kernel kernel) const {
    launch(kernel, {1, 1, 1});
    return readBuffer<cl_uint>(out).front();
  }

  cl_uint runScale(cl_program program, cl_uint factor) const {
    const auto kernel = createKernel(program, "scale");
    setScaleArguments(kernel, factor);
    return resultOf(kernel);
  }

  cl_uint runSeven(cl_kernel kernel, cl_ulong factor) const {
    setArguments(kernel, factor, out);
    return resultOf(kernel);
  }

  template <class Value>
  Value buildInfo(cl_program program, cl_program_build_info name) const {
    return queryValue<Value>(clGetProgramBuildInfo, program, device, name);
  }

  MemoryHandle image = create2D({2, 1, 1}, {3, 0, 0, 0, 7, 0, 0, 0});
  SamplerHandle sampler = createSampler(false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  MemoryHandle out = createBuffer(std::vector<cl_uint>(1));
};

} // namespace host
