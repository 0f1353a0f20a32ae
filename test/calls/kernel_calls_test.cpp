// The calls on kernels that are supplied above the table of newer calls.
#include "calls.hpp"

namespace host {
namespace {

using OldKernels = Calls;

TEST_F(OldKernels, CloneWithTheirArguments) {
  const auto program =
      buildSource("kernel void k(global int* out, int at, int n) { out[at] = n; }");
  const auto out = createBuffer(std::vector<cl_int>(2));
  const auto original = createKernel(program, "k");
  setArguments(original, out, 0, 11);
  const KernelHandle clone = clCloneKernel(original, Checked());
  setArgument(clone, 1, 1);
  setArgument(original, 2, 22);
  launch(original, {1, 1, 1});
  launch(clone, {1, 1, 1});
  EXPECT_EQ(readBuffer<cl_int>(out), (std::vector{22, 11}));
}

TEST_F(OldKernels, DescribeTheirArguments) {
  const auto kernel = createKernel(
      buildSource(
          "typedef float real; kernel void k(local const real* restrict in, uint2 pair) {}"),
      "k");
  const auto describe = clGetKernelArgInfo;
  EXPECT_EQ(queryText(describe, kernel.get(), 0, CL_KERNEL_ARG_TYPE_NAME), "real*");
  EXPECT_EQ(queryText(describe, kernel.get(), 1, CL_KERNEL_ARG_TYPE_NAME), "uint2");
  EXPECT_EQ(queryText(describe, kernel.get(), 1, CL_KERNEL_ARG_NAME), "pair");
  EXPECT_EQ(queryValue<cl_uint>(describe, kernel.get(), 0, CL_KERNEL_ARG_ADDRESS_QUALIFIER),
            cl_uint{CL_KERNEL_ARG_ADDRESS_LOCAL});
  EXPECT_EQ(queryValue<cl_bitfield>(describe, kernel.get(), 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
            cl_bitfield{CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT});
  EXPECT_EQ(describe(kernel, 2, CL_KERNEL_ARG_NAME, 0, nullptr, nullptr), CL_INVALID_ARG_INDEX);
}

} // namespace
} // namespace host
