// Images and samplers where a kernel wants something else, and queries about a kernel's launch.
#include "support/program_fixture.hpp"

namespace host {
namespace {

struct StrayHandles : Program {
  void expectTakesNumbers(cl_program program) const {
    const auto kernel = createKernel(program, "seven");
    for (const auto number : {reinterpret_cast<std::uintptr_t>(image.get()),
                              reinterpret_cast<std::uintptr_t>(sampler.get())})
      EXPECT_EQ(runSeven(kernel, number), static_cast<cl_uint>(7 * number));

    const cl_mem imageValue = image;
    const cl_sampler samplerValue = sampler;
    EXPECT_EQ(clSetKernelArg(kernel, 1, sizeof imageValue, &imageValue), CL_INVALID_MEM_OBJECT);
    EXPECT_NE(clSetKernelArg(kernel, 1, sizeof samplerValue, &samplerValue), CL_SUCCESS);
    EXPECT_EQ(clSetKernelArg(kernel, 2, sizeof imageValue, &imageValue), CL_INVALID_ARG_INDEX);
    setArgument(kernel, 0, cl_ulong{2});
    EXPECT_EQ(resultOf(kernel), 14u) << "a refused argument must leave the earlier one";
  }
};

TEST_F(StrayHandles, NumberMayEqualHandle) { expectTakesNumbers(buildSource(sevenKernelSource)); }

TEST_F(StrayHandles, NumberMayEqualHandleWithArgumentInfo) {
  expectTakesNumbers(buildSource(sevenKernelSource, "-cl-kernel-arg-info"));
}

TEST_F(StrayHandles, NumberMayEqualHandleBesideImageKernel) {
  expectTakesNumbers(buildSource(std::string(sevenKernelSource) + scaleKernelSource));
}

TEST_F(StrayHandles, ImageKernelTakesNoneAsBuffer) {
  const auto kernel = createKernel(buildSource(scaleKernelSource), "scale");
  const cl_mem imageValue = image;
  const cl_sampler samplerValue = sampler;
  EXPECT_EQ(clSetKernelArg(kernel, 4, sizeof imageValue, &imageValue), CL_INVALID_MEM_OBJECT);
  EXPECT_NE(clSetKernelArg(kernel, 4, sizeof samplerValue, &samplerValue), CL_SUCCESS);
}

using NativeKernel = Program;

TEST_F(NativeKernel, TakesNoImage) {
  const auto statusWith = [&](cl_mem memory) {
    cl_mem argument = memory;
    const void* place = &argument;
    const cl_int status = clEnqueueNativeKernel(
        queue, [](void*) {}, &argument, sizeof argument, 1, &memory, &place, 0, nullptr, nullptr);
    check(clFinish(queue));
    return status;
  };
  EXPECT_EQ(statusWith(image), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(statusWith(out), CL_SUCCESS);
}

struct WorkGroups : Program {
  std::size_t largestGroup(cl_kernel kernel) const {
    return queryValue<std::size_t>(clGetKernelWorkGroupInfo, kernel, device,
                                   CL_KERNEL_WORK_GROUP_SIZE);
  }
};

TEST_F(WorkGroups, LargestGroupLaunches) {
  const auto kernel = createKernel(buildSource(copyKernelSource), "copy");
  const Extent size{largestGroup(kernel), 1, 1};
  const Bytes pixels = patternBytes(2 * size[0]);
  const auto source = create2D(size, pixels, rgUint8);
  const auto target = create2D(size, Bytes(pixels.size()), rgUint8);
  setArguments(kernel, source, target);
  const std::size_t group = largestGroup(kernel);
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &group, &group, 0, nullptr, nullptr));
  EXPECT_EQ(readImage(target, {group, 1, 1}), patternBytes(2 * group));
}

TEST_F(WorkGroups, QueriesTouchNoArgument) {
  const auto kernel = createKernel(buildSource(scaleKernelSource), "scale");
  const auto localMemory = [&] {
    return queryValue<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE);
  };
  setScaleArguments(kernel, 1);
  const cl_ulong before = localMemory();
  check(clSetKernelArg(kernel, 3, 1024, nullptr));
  image.reset();
  sampler.reset();
  out.reset();
  EXPECT_GT(largestGroup(kernel), 0u);
  EXPECT_TRUE(before == 0 || localMemory() > before); // Rusticl counts no arguments.
  std::size_t size = 0;
  EXPECT_EQ(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, 1, &size, nullptr),
            CL_INVALID_VALUE);
}

} // namespace
} // namespace host
