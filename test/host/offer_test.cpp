// A device that lists the extensions for numbers agrees with itself on them.
#include "support/fixture.hpp"

#include <CL/cl_ext.h>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

namespace host {
namespace {

struct Offered : Fixture {
  template <class Value>
  Value property(cl_device_info name) const {
    return queryValue<Value>(clGetDeviceInfo, device, name);
  }

  std::multiset<std::string> extensions() const {
    std::istringstream text(queryText(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS));
    return {std::istream_iterator<std::string>(text), {}};
  }

  std::map<std::string, cl_version> versionedNames(cl_device_info list) const {
    std::map<std::string, cl_version> names;
    for (const auto& entry : queryList<cl_name_version>(clGetDeviceInfo, device, list))
      names[entry.name] = entry.version;
    return names;
  }

  /// The body may write `out[0]`.
  cl_uint resultOf(const std::string& body, const std::string& options = "") const {
    const auto out = createBuffer(std::vector<cl_uint>{0});
    run(buildSource("__kernel void k(__global uint* out) {\n" + body + "\n}", options), "k",
        {1, 1, 1}, out);
    return readBuffer<cl_uint>(out).front();
  }
};

/// What OpenCL 1.1 cannot be asked.
using OfferedToNewer = Offered;

TEST_F(Offered, AnswersQueries) {
  for (const char* name : {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_integer_dot_product"})
    EXPECT_EQ(extensions().count(name), 1u) << name;

  constexpr cl_device_fp_config ieee =
      CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA | CL_FP_SOFT_FLOAT;
  EXPECT_EQ(property<cl_device_fp_config>(CL_DEVICE_HALF_FP_CONFIG), ieee);
  EXPECT_EQ(property<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG),
            ieee | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF);
  for (const cl_device_info width :
       {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF})
    EXPECT_EQ(property<cl_uint>(width), 1u) << width;

  EXPECT_EQ(property<cl_bitfield>(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR), 3u);
  for (const cl_device_info speeds :
       {CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR,
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR})
    EXPECT_EQ(queryList<cl_bool>(clGetDeviceInfo, device, speeds), std::vector<cl_bool>(6));

  cl_uint tooSmall = 0;
  EXPECT_EQ(
      clGetDeviceInfo(device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof tooSmall, &tooSmall, nullptr),
      CL_INVALID_VALUE);
}

TEST_F(Offered, DefinesMacros) {
  EXPECT_EQ(resultOf("#if cl_khr_fp16 && cl_khr_fp64 && cl_khr_integer_dot_product\n"
                     "out[0] = 1;\n#endif"),
            1u);
}

TEST_F(Offered, PassesNumbersByValue) {
  const auto program = buildSource(R"(
#if defined(cl_khr_fp64) && defined(cl_khr_fp16)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef double wide;
typedef half narrow;
#else
typedef float wide;
typedef float narrow;
#endif
__kernel void add(__global wide* sum, wide a, narrow b) { sum[0] = a + b; }
)");
  const auto sum = createBuffer(std::vector<double>{0});
  run(program, "add", {1, 1, 1}, sum, 0.1, cl_half{0x3e00});
  EXPECT_EQ(readBuffer<double>(sum).front(), 0.1 + 1.5);
}

TEST_F(OfferedToNewer, ListsVersionsAndFeatures) {
  const auto versions = versionedNames(CL_DEVICE_EXTENSIONS_WITH_VERSION);
  EXPECT_EQ(versions.at("cl_khr_fp16"), CL_MAKE_VERSION(1u, 0u, 0u));
  EXPECT_EQ(versions.at("cl_khr_fp64"), CL_MAKE_VERSION(1u, 0u, 0u));
  EXPECT_EQ(versions.at("cl_khr_integer_dot_product"), CL_MAKE_VERSION(2u, 0u, 0u));
  for (const auto& extension : versions)
    EXPECT_EQ(extensions().count(extension.first), 1u) << extension.first;

  std::string all = "1";
  for (const std::string name : {"__opencl_c_fp64", "__opencl_c_integer_dot_product_input_4x8bit",
                                 "__opencl_c_integer_dot_product_input_4x8bit_packed"}) {
    EXPECT_TRUE(versionedNames(CL_DEVICE_OPENCL_C_FEATURES).contains(name)) << name;
    all += " && " + name;
  }
  EXPECT_EQ(resultOf("#if " + all + "\nout[0] = 1;\n#endif", "-cl-std=CL3.0"), 1u);
}

TEST_F(OfferedToNewer, NamesTypesOfArguments) {
  const auto program = buildSource(R"(
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef double real;
__kernel void k(__global double4* a, double b, __global const half* c, half2 d, real e, ulong f) {
  a[0] = b + c[0] + d.y + e + f;
}
)",
                                   "-cl-kernel-arg-info");
  const auto kernel = createKernel(program, "k");
  cl_uint index = 0;
  for (const char* type : {"double4*", "double", "half*", "half2", "real", "ulong"})
    EXPECT_EQ(queryText(clGetKernelArgInfo, kernel, index++, CL_KERNEL_ARG_TYPE_NAME), type);
}

} // namespace
} // namespace host
