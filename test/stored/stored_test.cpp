// What users have stored must load, and give the right pixels, in every later release.
#include "files.hpp"
#include "launches.hpp"
#include "splice.hpp"
#include "support/binary.hpp"
#include "support/driver.hpp"

#include <clmend/clmend.hpp>

#include <iostream>

namespace host {
namespace {

std::string stored(const std::string& name) { return readFile(STORED + name); }

struct Stored : Launches {
  ProgramHandle buildBlend(const std::string& name) const {
    return buildSource(stored(name), "-DBIAS=8");
  }

  ProgramHandle buildBundle(const std::string& name, const std::string& chosenTarget) const {
    ProgramHandle program = clmend::buildBundleFile(context, device, STORED + name);
    EXPECT_EQ(clmend::reportOn(program).target, chosenTarget);
    return program;
  }

  /// Any driver checks the stored record, around a fresh binary. The driver that is named `maker`
  /// also checks the file as it is; another one may abort on it.
  template <class Check>
  void forEachLoad(const std::string& name, const std::string& source, const std::string& maker,
                   Check checkProgram) const {
    const auto checkBytes = [&](const char* form, const std::string& bytes) {
      std::cout << name << ", " << form << std::endl;
      const auto program = loadBinaries(context, {Bytes(bytes.begin(), bytes.end())});
      build(program);
      checkProgram(program);
    };
    checkBytes("with a fresh binary", withFreshBinary(*this, stored(name), stored(source)));
    if (driverIdentity() == maker)
      checkBytes("as stored", stored(name));
  }

  std::string driverIdentity() const {
    const auto platform = queryValue<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    return queryText(clGetPlatformInfo, platform, CL_PLATFORM_NAME) + " " +
           queryText(driverOf(device).clGetDeviceInfo, device, CL_DRIVER_VERSION);
  }

  void expectEmulates(bool flat, bool solid) const {
    ASSERT_EQ(isEmulated(rgbaFloat, CL_MEM_OBJECT_IMAGE2D), flat);
    ASSERT_EQ(isEmulated(rgbaFloat, CL_MEM_OBJECT_IMAGE3D), solid);
    ASSERT_TRUE(isEmulated(rgUint8, CL_MEM_OBJECT_IMAGE2D))
        << "needs a format that the driver lacks";
  }

  void expectBlendsRgba(cl_program program) const {
    expectBlends(program, CL_RGBA, CL_RGBA, CL_RGBA, CL_RGBA);
  }

  /// Where RGBA is the driver's, both forms of a 2D image meet in the helper.
  void expectBlendsMixture(cl_program program) const {
    expectBlends(program, CL_RG, CL_RGBA, CL_RGBA, CL_RG);
  }
};

/// The driver has images, and CL_RG is emulated beside them.
struct Mixed : Stored {
  void SetUp() override { expectEmulates(false, false); }
};

TEST_F(Mixed, LoweredSource) {
  const auto program = buildBlend("blend-1.no-images.cl");
  expectBlendsRgba(program);
  expectBlendsMixture(program);
}

TEST_F(Mixed, PartlyLoweredSource) {
  const auto program = buildBlend("blend-1.no-image3d.cl");
  expectBlendsRgba(program);
  expectBlends(program, CL_RGBA, CL_RG, CL_RGBA, CL_RGBA);
}

TEST_F(Mixed, BundleWithSpare) {
  const auto program = buildBundle("blend-1.clmend", "cl1.2");
  expectBlendsRgba(program);
  expectBlendsMixture(program);
  expectWidth(buildBundle("bundle-1.clmend", "cl1.2"), rgUint8);
}

TEST_F(Mixed, BinaryWithSpare) {
  forEachLoad("blend-1.spare.bin", "blend.cl", "rusticl 22.3.6", [&](cl_program program) {
    expectBlendsRgba(program);
    expectBlendsMixture(program);
  });
}

/// Only 2D images are the driver's.
struct NoImage3D : Stored {
  void SetUp() override { expectEmulates(false, true); }
};

TEST_F(NoImage3D, PartlyLoweredSource) { expectBlendsRgba(buildBlend("blend-1.no-image3d.cl")); }

TEST_F(NoImage3D, Bundle) { expectBlendsRgba(buildBundle("blend-1.clmend", "no-image3d")); }

TEST_F(NoImage3D, LinkedBinary) {
  forEachLoad("blend-1.linked.bin", "blend.cl", "rusticl 22.3.6",
              [&](cl_program program) { expectBlendsRgba(program); });
}

struct Emulated : Stored {
  void SetUp() override { expectEmulates(true, true); }
};

TEST_F(Emulated, LoweredSource) {
  expectBlendsMixture(buildBlend("blend-1.no-images.cl"));
  expectWidth(buildSource(stored("manifest-1.cl"), "-DBASE=40"), rgbaUint8);
}

TEST_F(Emulated, Bundle) { expectBlendsMixture(buildBundle("blend-1.clmend", "clover")); }

TEST_F(Emulated, Binary) {
  forEachLoad("envelope-1.bin", "width.cl", "rusticl 22.3.6",
              [&](cl_program program) { expectWidth(program, rgbaUint8); });
}

/// Stored code decodes the numbers that the runtime gives to formats and samplers. Without
/// CLMEND_VARIANTS=0, each would cost a build.
using Generic = Emulated;

TEST_F(Generic, KnowsEveryFormatAndSampler) {
  const auto program = buildBlend("blend-1.no-images.cl");
  expectEveryFormat(program);
  expectEverySampler(program);
}

/// This record holds an option that only Clover takes.
using OnClover = Emulated;

TEST_F(OnClover, LoweredBinary) {
  forEachLoad("blend-1.lowered.bin", "blend.cl", "Clover 22.3.6",
              [&](cl_program program) { expectBlendsMixture(program); });
}

/// profiles.sh runs these with a stored profile as the target, and names the source to build.
struct Profile : Stored {
  ProgramHandle buildGiven() const {
    const char* path = std::getenv("TEST_SOURCE");
    return buildSource(readFile(path ? path : "$TEST_SOURCE"), "-DBIAS=8");
  }
};

TEST_F(Profile, WithoutImages) {
  expectEmulates(true, true);
  expectBlendsMixture(buildGiven());
}

TEST_F(Profile, WithImages) {
  expectEmulates(false, false);
  EXPECT_EQ(clmend::support(device, "cl_khr_fp64"), CLMEND_SUPPLIED);
  expectBlendsRgba(buildGiven());
}

} // namespace
} // namespace host
