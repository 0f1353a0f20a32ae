// What users have stored must open in every later release. The files in stored/ never change.
#include "model/bundle.h"
#include "model/profile_json.h"
#include "programs/envelope.h"
#include "support/files.h"

#include <gtest/gtest.h>

namespace clmend {
namespace {

TEST(Stored, Profile1) {
  const Profile profile = profileFromJson(readFile(STORED "profile-1.json"), "profile");
  EXPECT_EQ(profile.dialect, 110);
  EXPECT_TRUE(profile.has("cl_khr_fp64"));
  EXPECT_TRUE(profile.hasQuirk("broken-images"));
}

TEST(Stored, Manifest1) {
  const Manifest manifest = Manifest::find(readFile(STORED "manifest-1.cl")).value();
  EXPECT_EQ(manifest.kernels.at("width").arity, 2U);
  EXPECT_EQ(manifest.kernels.at("width").lowered.at(0).name, "image");
}

TEST(Stored, Envelope1) {
  const Envelope envelope = Envelope::open(readFile(STORED "envelope-1.bin")).value();
  EXPECT_FALSE(envelope.binary.empty());
  EXPECT_TRUE(contains(envelope.recipe.units.at(0).source, "__kernel void width"));
  EXPECT_EQ(envelope.recipe.manifest.kernels.at("width").arity, 2U);
}

TEST(Stored, Bundle1) {
  const Bundle bundle = Bundle::open(readFile(STORED "bundle-1.clmend"));
  EXPECT_EQ(bundle.byPreference().at(0)->target, "cl1.2");
  EXPECT_EQ(bundle.byPreference().at(0)->needs.capabilities, NameSet{"image2d"});
}

TEST(Bundles, PreferNativeNumbers) {
  const auto variant = [](const char* target, NameSet needs) {
    return Bundle::Variant{target, {std::move(needs), 100, 0, {}}, "", "", "", {}, ""};
  };
  const Bundle bundle{"k.cl",
                      {variant("emulated", {"image2d", "image3d", "cl_khr_3d_image_writes"}),
                       variant("half", {"cl_khr_fp16"}), variant("double", {"cl_khr_fp64"}),
                       variant("both", {"cl_khr_fp16", "cl_khr_fp64"})}};
  std::vector<std::string> order;
  for (const Bundle::Variant* each : bundle.byPreference())
    order.push_back(each->target);
  EXPECT_EQ(join(order, " "), "both double half emulated");
}

// Each of these would overflow the stack of a recursive reader, which may be a host's.
TEST(Nesting, IsAnError) {
  const std::string lists = std::string(500'000, '[') + std::string(500'000, ']');
  EXPECT_THROW(profileFromJson(lists, "profile"), Error);
  EXPECT_THROW(Manifest::find("/* clmend-manifest {\"format\":" + lists + "} */"), Error);
  for (const char opener : {'\x81', '\x9F', '\x7F', '\xC0'}) {
    const std::string body(500'000, opener);
    EXPECT_THROW(Envelope::open("clmend-binary 1 " + digest(body) + "\n" + body), Error);
  }
}

} // namespace
} // namespace clmend
