// The C API, through its C++ header where that is shorter.
#include "halve.cl.h"
#include "support/fixture.hpp"
#include "width.cl.h"

#include <clmend/clmend.hpp>
#include <fstream>

namespace host {
namespace {

using Names = std::vector<std::string>;

constexpr const char* oldSource =
    "__kernel void fill(__global __write_only int* out) { *out = VALUE; }";

struct Api : Fixture {
  int widthFrom(cl_program program, cl_image_format format = rgbaUint8) const {
    const auto out = createBuffer(std::vector<int>(1));
    run(program, "width", {1, 1, 1}, create2D({2, 1, 1}, Bytes(8), format), out);
    return readBuffer<int>(out)[0];
  }

  template <class Call>
  static std::string failureOf(Call call) {
    try {
      call();
    } catch (const clmend::Exception& error) {
      return error.what();
    }
    return "no failure";
  }

  std::string failureOf(const clmend_bundle& bundle, const std::string& options = "") const {
    return failureOf([&] { clmend::buildBundle(context, device, bundle, options); });
  }
};
using Adapted = Api;
using OnPocl = Api;
using OnClover = Api;
using OnRusticl = Api;
using BesideClover = Api;

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST(Early, ComesBeforeAnyOpenClCall) {
  EXPECT_FALSE(clmend_device_profile(nullptr, nullptr));
  EXPECT_HAS(clmend::profile(firstDevice()), "clmend_profile");
}

TEST_F(Api, NamesErrors) {
  EXPECT_STREQ(clmend_error_name(CL_SUCCESS), "CL_SUCCESS");
  EXPECT_STREQ(clmend_error_name(CL_INVALID_KERNEL_ARGS), "CL_INVALID_KERNEL_ARGS");
  EXPECT_STREQ(clmend_error_name(-1001), "CL_PLATFORM_NOT_FOUND_KHR");
  EXPECT_STREQ(clmend_error_name(12345), "CL_UNKNOWN_ERROR");
}

TEST_F(Api, DescribesDevice) {
  EXPECT_HAS(clmend::profile(device), queryText(clGetDeviceInfo, device, CL_DEVICE_NAME));
  EXPECT_EQ(clmend::support(device, "cl_khr_byte_addressable_store"), CLMEND_NATIVE);
  EXPECT_EQ(clmend::support(device, "cl_amd_media_ops"), CLMEND_SUPPLIED);
  EXPECT_EQ(clmend::support(device, "__opencl_c_pipes"), CLMEND_MISSING);
  EXPECT_HAS(failureOf([&] { clmend::support(device, "image3"); }), "CL_INVALID_VALUE");
}

TEST_F(Api, BuildsSourceAndReports) {
  const ProgramHandle program = clmend::buildSource(context, nullptr, oldSource, "-DVALUE=7");
  const auto out = createBuffer(std::vector<int>(1));
  run(program, "fill", {1, 1, 1}, out);
  EXPECT_EQ(readBuffer<int>(out)[0], 7);
  const clmend::Report report = clmend::reportOn(program);
  EXPECT_EQ(report.rewrites, Names{"strip-access-qualifiers"});
  EXPECT_HAS(report.diagnostics, ":1:29: warning: removed '__write_only'");

  const ProgramHandle clean = clmend::buildSource(context, device, "__kernel void k(void) {}");
  EXPECT_EQ(clmend::reportOn(clean).rewrites, Names{});
}

TEST_F(Api, ExplainsFailedBuild) {
  const std::string failure = failureOf([&] { clmend::buildSource(context, device, oldSource); });
  EXPECT_HAS(failure, "CL_BUILD_PROGRAM_FAILURE");
  EXPECT_HAS(failure, "undeclared identifier 'VALUE'");
}

TEST_F(Api, RejectsNullArguments) {
  cl_int status = CL_SUCCESS;
  EXPECT_FALSE(clmend_build_source(nullptr, device, "", nullptr, nullptr, &status));
  EXPECT_EQ(status, CL_INVALID_CONTEXT);
  EXPECT_FALSE(clmend_build_bundle(context, device, nullptr, nullptr, nullptr, &status));
  EXPECT_EQ(status, CL_INVALID_VALUE);
  EXPECT_FALSE(clmend_device_profile(nullptr, &status));
  EXPECT_EQ(status, CL_INVALID_DEVICE);
  EXPECT_FALSE(clmend_program_info(nullptr, CLMEND_INFO_TARGET, &status));
  EXPECT_EQ(status, CL_INVALID_PROGRAM);
  EXPECT_FALSE(clmend_build_source(context, device, nullptr, nullptr, nullptr, nullptr));
}

TEST_F(Api, RejectsDamagedBundles) {
  std::string bytes(static_cast<const char*>(width_cl.data), width_cl.size);
  EXPECT_HAS(failureOf(clmend_bundle{bytes.data(), bytes.size() - 1}), "the bundle is damaged");
  EXPECT_HAS(failureOf(clmend_bundle{"text", 4}), "was not made by clmend");
  bytes[bytes.find('1')] = '2';
  EXPECT_HAS(failureOf(clmend_bundle{bytes.data(), bytes.size()}), "needs a newer clmend");
  EXPECT_HAS(failureOf([&] { clmend::buildBundleFile(context, device, "/no/such"); }), "/no/such");
}

TEST_F(Adapted, BuildsBundleWithMoreOptions) {
  EXPECT_EQ(widthFrom(ProgramHandle(clmend::buildBundle(context, device, width_cl))), 42);
  EXPECT_EQ(widthFrom(ProgramHandle(clmend::buildBundle(context, nullptr, width_cl, "-DEXTRA=5"))),
            47);
  EXPECT_HAS(failureOf(width_cl, "-DEXTRA=unknown"), "for no-images: the build ends with");
}

TEST_F(Adapted, BuildsBundleFromFile) {
  const std::string path = testing::TempDir() + "width-" + std::to_string(getpid());
  std::ofstream(path).write(static_cast<const char*>(width_cl.data), width_cl.size);
  EXPECT_EQ(widthFrom(ProgramHandle(clmend::buildBundleFile(context, device, path))), 42);
  std::remove(path.c_str());
}

TEST_F(Adapted, BundleTakesFormatThatDriverLacks) {
  EXPECT_EQ(widthFrom(ProgramHandle(clmend::buildBundle(context, device, width_cl)), rgUint8), 42);
}

TEST_F(Adapted, ReportsOnPlainBuilds) {
  EXPECT_EQ(clmend::reportOn(buildSource(oldSource, "-DVALUE=1")).rewrites,
            Names{"strip-access-qualifiers"});
}

TEST_F(OnPocl, ChoosesNativeImages) {
  const ProgramHandle program = clmend::buildBundle(context, device, width_cl);
  EXPECT_EQ(clmend::reportOn(program).target, "cl1.2");
  EXPECT_EQ(widthFrom(program), 42);
}

TEST_F(OnPocl, TakesVariantOfAnotherVendorIfItSuits) {
  const auto value = createBuffer(std::vector<double>{1e300});
  run(ProgramHandle(clmend::buildBundle(context, device, halve_cl)), "halve", {1, 1, 1}, value);
  EXPECT_EQ(readBuffer<double>(value)[0], 5e299);
}

TEST_F(OnClover, ChoosesLoweredImagesOfBundle) {
  const clmend::Report report =
      clmend::reportOn(ProgramHandle(clmend::buildBundle(context, device, width_cl)));
  EXPECT_EQ(report.target, "no-images");
  EXPECT_EQ(report.rewrites, (Names{"strip-access-qualifiers", "lower-images"}));
}

TEST_F(OnRusticl, SaysWhatDeviceLacks) {
  EXPECT_HAS(failureOf(halve_cl), "for nvidia: the device lacks cl_khr_fp64\n");
}

TEST_F(BesideClover, RefusesLoweredImages) {
  EXPECT_HAS(failureOf(width_cl), "for cl1.2: the device lacks image2d\n");
  EXPECT_HAS(failureOf(width_cl), "link clmend in place of the OpenCL loader");
}

} // namespace
} // namespace host
