// An offered version of OpenCL is the same wherever a host or a kernel looks.
#include "calls.hpp"

#include <CL/cl_ext.h>
#include <set>

namespace host {
namespace {

struct Version12 : Calls {
  std::string text(cl_device_info name) const { return queryText(clGetDeviceInfo, device, name); }

  template <class Value>
  Value fact(cl_device_info name) const {
    return queryValue<Value>(clGetDeviceInfo, device, name);
  }

  void expectAnswers(cl_device_info first, cl_device_info last,
                     const std::set<cl_device_info>& gaps = {}) const {
    for (cl_device_info name = first; name <= last; ++name)
      if (std::size_t size = 0; !gaps.contains(name))
        EXPECT_EQ(clGetDeviceInfo(device, name, 0, nullptr, &size), CL_SUCCESS) << std::hex << name;
  }

  /// The values that a kernel stores, which start as 0.
  Ints stored(std::size_t count, const std::string& body, const std::string& options) const {
    const auto out = createBuffer(Ints(count));
    run(buildSource("kernel void k(global int* out) {\n" + body + "\n}", options), "k", {1, 1, 1},
        out);
    return readBuffer<cl_int>(out);
  }

  /// Each in an expression, and then as #if sees it.
  Ints versionMacros(const std::string& options) const {
    return stored(4, R"(
out[0] = __OPENCL_VERSION__;
out[1] = __OPENCL_C_VERSION__;
#if __OPENCL_VERSION__ >= CL_VERSION_1_2 && defined(__kernel_exec)
out[2] = CL_VERSION_1_2;
#endif
#if __OPENCL_C_VERSION__ >= CL_VERSION_1_2
out[3] = popcount(out[3] + 7);
#endif)",
                  options);
  }
};

using Version30 = Version12;

TEST_F(Version12, HostsAreToldOfIt) {
  EXPECT_TRUE(
      queryText(clGetPlatformInfo, platform(), CL_PLATFORM_VERSION).starts_with("OpenCL 1.2 "));
  EXPECT_TRUE(text(CL_DEVICE_VERSION).starts_with("OpenCL 1.2 "));
  EXPECT_TRUE(text(CL_DEVICE_OPENCL_C_VERSION).starts_with("OpenCL C 1.2 "));
  expectAnswers(CL_DEVICE_TYPE, CL_DEVICE_PRINTF_BUFFER_SIZE, {CL_DEVICE_HALF_FP_CONFIG});
  EXPECT_EQ(fact<cl_uint>(CL_DEVICE_REFERENCE_COUNT), 1u);
  EXPECT_GE(fact<std::size_t>(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), 2048u);
  EXPECT_GE(fact<std::size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE), 1u << 20);
  for (const cl_device_info name :
       {CL_DEVICE_NUMERIC_VERSION, CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR})
    if (cl_version version = 0; clGetDeviceInfo(device, name, 4, &version, nullptr) == CL_SUCCESS)
      EXPECT_EQ(version, CL_MAKE_VERSION(1u, 2u, 0u));
}

TEST_F(Version12, KernelsAreToldOfIt) {
  EXPECT_EQ(versionMacros(""), (Ints{120, 120, 120, 3}));
  EXPECT_EQ(versionMacros("-cl-std=CL1.2"), (Ints{120, 120, 120, 3}));
  EXPECT_EQ(versionMacros("-cl-std=CL1.1"), (Ints{120, 110, 120, 0}));
}

TEST_F(Version30, HostsAreToldOfIt) {
  constexpr cl_version third = CL_MAKE_VERSION(3u, 0u, 0u);
  EXPECT_TRUE(
      queryText(clGetPlatformInfo, platform(), CL_PLATFORM_VERSION).starts_with("OpenCL 3.0 "));
  EXPECT_EQ(queryValue<cl_version>(clGetPlatformInfo, platform(), CL_PLATFORM_NUMERIC_VERSION),
            third);
  EXPECT_TRUE(text(CL_DEVICE_VERSION).starts_with("OpenCL 3.0 "));
  EXPECT_EQ(fact<cl_version>(CL_DEVICE_NUMERIC_VERSION), third);
  expectAnswers(CL_DEVICE_TYPE, CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED,
                {CL_DEVICE_HALF_FP_CONFIG, 0x105F, 0x106A, 0x106B, 0x106C, 0x106D, 0x106E});
  EXPECT_TRUE(fact<cl_bool>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT));
  std::set<cl_version> dialects;
  for (const auto& entry :
       queryList<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_ALL_VERSIONS))
    dialects.insert(entry.version);
  EXPECT_TRUE(dialects.contains(third) && dialects.contains(CL_MAKE_VERSION(1u, 2u, 0u)));
}

TEST_F(Version30, KernelsAreToldOfIt) {
  EXPECT_EQ(versionMacros("-cl-std=CL3.0"), (Ints{300, 300, 120, 3}));
  EXPECT_EQ(versionMacros("-cl-std=CL1.2"), (Ints{300, 120, 120, 3}));
}

TEST_F(Version30, FeaturesAgree) {
  std::set<std::string> listed;
  for (const auto& entry :
       queryList<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES))
    listed.insert(entry.name);
  const cl_bitfield atomics = fact<cl_bitfield>(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
  const std::pair<std::string, bool> features[] = {
      {"atomic_order_seq_cst", atomics & CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
      {"device_enqueue", fact<cl_bitfield>(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES)},
      {"fp64", fact<cl_bitfield>(CL_DEVICE_DOUBLE_FP_CONFIG)},
      {"generic_address_space", fact<cl_bool>(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT)},
      {"images", fact<cl_bool>(CL_DEVICE_IMAGE_SUPPORT)},
      {"int64", true},
      {"pipes", fact<cl_bool>(CL_DEVICE_PIPE_SUPPORT)},
      {"program_scope_global_variables", fact<std::size_t>(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE)},
      {"read_write_images", fact<cl_uint>(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)},
      {"subgroups", fact<cl_uint>(CL_DEVICE_MAX_NUM_SUB_GROUPS)},
      {"work_group_collective_functions",
       fact<cl_bool>(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT)}};
  std::string body;
  for (const auto& [name, isQueried] : features)
    body += "#ifdef __opencl_c_" + name + "\n*out = 1;\n#endif\n++out;\n";
  const Ints macros = stored(std::size(features), body, "-cl-std=CL3.0");
  for (std::size_t index = 0; const auto& [name, isQueried] : features) {
    EXPECT_EQ(listed.contains("__opencl_c_" + name), isQueried) << name;
    EXPECT_EQ(macros[index++], isQueried) << name;
  }
}

} // namespace
} // namespace host
