// Kernels with image arguments look as their source declares them.
#include "support/program_fixture.hpp"

#include <map>

namespace host {
namespace {

const std::string twoKernels = std::string(scaleKernelSource) + copyKernelSource;

cl_uint argumentCount(cl_kernel kernel) {
  return queryValue<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
}

TEST_F(Program, KernelReportsItself) {
  const auto program = buildSource(scaleKernelSource);
  const auto kernel = createKernel(program, "scale");
  EXPECT_EQ(argumentCount(kernel), 5u);
  EXPECT_EQ(queryText(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME), "scale");
  EXPECT_EQ(queryValue<cl_program>(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM), program.get());
  EXPECT_EQ(queryValue<cl_context>(clGetKernelInfo, kernel, CL_KERNEL_CONTEXT), context.get());
  EXPECT_EQ(queryValue<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_REFERENCE_COUNT), 1u);
  check(clRetainKernel(kernel));
  check(clReleaseKernel(kernel));
  setScaleArguments(kernel, 2);
  EXPECT_EQ(resultOf(kernel), 14u);
}

TEST_F(Program, CreatesAllKernels) {
  const auto program = buildSource(twoKernels);
  cl_uint count = 0;
  check(clCreateKernelsInProgram(program, 0, nullptr, &count));
  ASSERT_EQ(count, 2u);
  cl_kernel created[2]{};
  check(clCreateKernelsInProgram(program, count, created, nullptr));
  std::map<std::string, KernelHandle> kernels;
  for (cl_kernel kernel : created)
    kernels[queryText(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME)] = kernel;

  EXPECT_EQ(argumentCount(kernels.at("copy")), 2u);
  expectCopies(kernels.at("copy"));
  setScaleArguments(kernels.at("scale"), 2);
  EXPECT_EQ(resultOf(kernels.at("scale")), 14u);
}

using ProgramArgumentErrors = Program;

TEST_F(ProgramArgumentErrors, RejectsBadArgumentIndexAndSize) {
  const auto kernel = createKernel(buildSource(scaleKernelSource), "scale");
  const cl_mem imageValue = image;
  const cl_sampler samplerValue = sampler;
  const cl_ulong wide = CL_ULONG_MAX / 2;
  EXPECT_EQ(clSetKernelArg(kernel, 5, sizeof(cl_mem), &imageValue), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(clSetKernelArg(kernel, 0, 2, &imageValue), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 1, 2, &samplerValue), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 2, sizeof wide, &wide), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 3, sizeof wide, &wide), CL_INVALID_ARG_VALUE);
}

TEST_F(ProgramArgumentErrors, RejectsNullSampler) {
  const auto kernel = createKernel(buildSource(scaleKernelSource), "scale");
  const cl_sampler none = nullptr;
  EXPECT_EQ(clSetKernelArg(kernel, 1, sizeof(cl_sampler), &none), CL_INVALID_SAMPLER);
}

TEST_F(ProgramArgumentErrors, RejectsBufferAsImageArgument) {
  const auto kernel = createKernel(buildSource(scaleKernelSource), "scale");
  const cl_mem buffer = out;
  const cl_int status = clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
  EXPECT_TRUE(status == CL_INVALID_MEM_OBJECT || status == CL_INVALID_ARG_VALUE) << status;
}

TEST_F(ProgramArgumentErrors, RejectsImageWithOppositeAccess) {
  const auto kernel = createKernel(buildSource(copyKernelSource), "copy");
  auto statusWith = [&](cl_uint index, cl_mem_flags flags) {
    const auto owner =
        createImage(rgbaUint8, describeImage(CL_MEM_OBJECT_IMAGE2D, {2, 2, 1}), flags);
    const cl_mem value = owner;
    return clSetKernelArg(kernel, index, sizeof(cl_mem), &value);
  };
  EXPECT_EQ(statusWith(0, CL_MEM_WRITE_ONLY), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(statusWith(1, CL_MEM_READ_ONLY), CL_INVALID_ARG_VALUE);
}

TEST_F(ProgramArgumentErrors, RejectsLaunchWithUnsetImage) {
  const auto kernel = createKernel(buildSource(copyKernelSource), "copy");
  setArgument(kernel, 0, image);
  const std::size_t one = 1;
  EXPECT_EQ(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, nullptr),
            CL_INVALID_KERNEL_ARGS);
}

/// Needs OpenCL 1.2.
using KernelInfo = Program;

TEST_F(KernelInfo, ProgramListsKernels) {
  const auto program = buildSource(twoKernels);
  EXPECT_EQ(queryValue<std::size_t>(clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS), 2u);
  const std::string names = queryText(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
  EXPECT_TRUE(names == "scale;copy" || names == "copy;scale") << names;
}

TEST_F(KernelInfo, DescribesArguments) {
  const auto program = buildSource(twoKernels, "-cl-kernel-arg-info");
  auto expectArgument = [](cl_kernel kernel, cl_uint index, const std::string& declaration,
                           cl_uint addressSpace, cl_uint access) {
    SCOPED_TRACE(declaration);
    auto text = [&](cl_uint name) { return queryText(clGetKernelArgInfo, kernel, index, name); };
    auto number = [&](cl_uint name) {
      return queryValue<cl_uint>(clGetKernelArgInfo, kernel, index, name);
    };
    EXPECT_EQ(text(CL_KERNEL_ARG_TYPE_NAME) + " " + text(CL_KERNEL_ARG_NAME), declaration);
    EXPECT_EQ(number(CL_KERNEL_ARG_ADDRESS_QUALIFIER), addressSpace);
    EXPECT_EQ(number(CL_KERNEL_ARG_ACCESS_QUALIFIER), access);
    EXPECT_EQ(queryValue<cl_kernel_arg_type_qualifier>(clGetKernelArgInfo, kernel, index,
                                                       CL_KERNEL_ARG_TYPE_QUALIFIER),
              0u);
  };
  const auto scale = createKernel(program, "scale");
  expectArgument(scale, 0, "image2d_t image", CL_KERNEL_ARG_ADDRESS_GLOBAL,
                 CL_KERNEL_ARG_ACCESS_READ_ONLY);
  expectArgument(scale, 1, "sampler_t sampler", CL_KERNEL_ARG_ADDRESS_PRIVATE,
                 CL_KERNEL_ARG_ACCESS_NONE);
  expectArgument(scale, 2, "uint factor", CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ACCESS_NONE);
  expectArgument(scale, 3, "uint* scratch", CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_ACCESS_NONE);
  expectArgument(scale, 4, "uint* out", CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ACCESS_NONE);
  expectArgument(createKernel(program, "copy"), 1, "image2d_t target", CL_KERNEL_ARG_ADDRESS_GLOBAL,
                 CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
  std::size_t size = 0;
  EXPECT_EQ(clGetKernelArgInfo(scale, 5, CL_KERNEL_ARG_NAME, 0, nullptr, &size),
            CL_INVALID_ARG_INDEX);
}

/// Needs OpenCL 2.1.
using KernelClone = Program;

TEST_F(KernelClone, CopiesArgumentsThenGoesItsOwnWay) {
  const auto program = buildSource(scaleKernelSource);
  auto original = createKernel(program, "scale");
  setScaleArguments(original, 2);
  const KernelHandle clone = clCloneKernel(original, Checked());
  EXPECT_EQ(argumentCount(clone), 5u);
  EXPECT_EQ(queryValue<cl_program>(clGetKernelInfo, clone, CL_KERNEL_PROGRAM), program.get());

  const auto otherImage = create2D({1, 1, 1}, {50, 0, 0, 0});
  setArgument(original, 0, otherImage);
  EXPECT_EQ(resultOf(original), 100u);
  original.reset();
  EXPECT_EQ(resultOf(clone), 14u);
}

} // namespace
} // namespace host
