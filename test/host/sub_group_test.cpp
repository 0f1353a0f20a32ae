// Offered sub-groups and an offered version agree with what kernels see.
#include "support/binary.hpp"
#include "support/fixture.hpp"

#include <CL/cl_ext.h>
#include <algorithm>

namespace host {
namespace {

constexpr const char* widthsSource = R"(
#define BODY { out[0] = get_max_sub_group_size(); out[1] = get_num_sub_groups(); out[2] = __OPENCL_VERSION__; }
#ifdef cl_intel_required_subgroup_size
__attribute__((intel_reqd_sub_group_size(8))) __kernel void named(__global uint* out) BODY
#endif
__kernel void unnamed(__global uint* out) BODY)";

struct OfferedSubGroups : Fixture {
  size_t ask(cl_kernel kernel, cl_kernel_sub_group_info name,
             const std::vector<size_t>& input = {}) const {
    size_t answer = 0;
    check(query(kernel, device, name, input.size() * sizeof(size_t), input.data(), sizeof answer,
                &answer, nullptr));
    return answer;
  }

  void expectWidth(cl_program program, const char* name, size_t width, size_t named) const {
    const auto kernel = createKernel(program, name);
    const auto out = createBuffer(std::vector<cl_uint>(3));
    setArguments(kernel, out);
    const std::vector<size_t> group = {10, 5};
    check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, group.data(), group.data(), 0, nullptr,
                                 nullptr));
    const std::vector<cl_uint> seen = readBuffer<cl_uint>(out);
    EXPECT_EQ(seen[0], width);
    EXPECT_EQ(seen[1], (50 + width - 1) / width);
    EXPECT_EQ(seen[2], 300u);
    EXPECT_EQ(ask(kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, group), seen[0]);
    EXPECT_EQ(ask(kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, group), seen[1]);
    const size_t most =
        queryValue<size_t>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE) /
        width;
    EXPECT_EQ(ask(kernel, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, {most}), most * width);
    EXPECT_EQ(ask(kernel, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, {most + 1}), 0u);
    EXPECT_EQ(ask(kernel, CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL), named);
    EXPECT_EQ(query(kernel, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 0, nullptr, 0,
                    nullptr, nullptr),
              CL_INVALID_VALUE);
  }

  cl_platform_id platform = queryValue<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  decltype(&clGetKernelSubGroupInfo) query = reinterpret_cast<decltype(query)>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR"));
};

TEST_F(OfferedSubGroups, HaveEachKernelsWidth) {
  ASSERT_TRUE(query);
  const auto program = buildSource(widthsSource, "-cl-std=CL3.0");
  expectWidth(program, "named", 8, 8);
  expectWidth(program, "unnamed", 32, 0);
  const auto loaded = loadBinaries(context, binariesOf(program));
  check(clBuildProgram(loaded, 0, nullptr, "", nullptr, nullptr));
  expectWidth(loaded, "named", 8, 8);
}

TEST_F(OfferedSubGroups, ComeWithTheQueriesOfVersion30) {
  EXPECT_TRUE(queryText(clGetDeviceInfo, device, CL_DEVICE_VERSION).starts_with("OpenCL 3.0 "));
  EXPECT_TRUE(
      queryText(clGetPlatformInfo, platform, CL_PLATFORM_VERSION).starts_with("OpenCL 3.0"));
  EXPECT_EQ(std::ranges::count(queryList<cl_name_version>(clGetDeviceInfo, device,
                                                          CL_DEVICE_OPENCL_C_ALL_VERSIONS),
                               CL_MAKE_VERSION(3U, 0U, 0U), &cl_name_version::version),
            1);
  EXPECT_EQ(queryValue<cl_bool>(clGetDeviceInfo, device, CL_DEVICE_PIPE_SUPPORT), CL_FALSE);
  EXPECT_GT(queryValue<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_NUM_SUB_GROUPS), 0u);
  EXPECT_EQ(queryList<size_t>(clGetDeviceInfo, device, CL_DEVICE_SUB_GROUP_SIZES_INTEL),
            (std::vector<size_t>{8, 16, 32}));
}

} // namespace
} // namespace host
