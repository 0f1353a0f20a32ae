// A reader takes its own format and every older one, and names a newer one as that.
#include "model/manifest.h"
#include "model/packing.h"

#include <gtest/gtest.h>

namespace clmend {
namespace {

using Hidden = Manifest::HiddenArgument;

std::string manifestText(const std::string& format, const std::string& hidden) {
  return R"(/* clmend-manifest {"format":)" + format +
         R"(,"images":["read_only 2d"],"driver_images":false,"state":false,)"
         R"("kernels":{"k":{"arity":3,"lowered":[[0,"in","image2d_t","read_only 2d"],[2,"s","sampler_t","sampler"]])" +
         hidden + "}}} */";
}

template <typename Attempt>
std::string errorOf(Attempt attempt) {
  try {
    attempt();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(ManifestFormat, FirstImpliesItsHiddenArguments) {
  const Manifest manifest = Manifest::find(manifestText("1", "")).value();
  const std::vector<Hidden> expected = {{Hidden::Kind::ImageLayout, 0, false},
                                        {Hidden::Kind::ImagePixels, 0, true},
                                        {Hidden::Kind::SamplerWord, 2, true}};
  EXPECT_EQ(manifest.kernels.at("k").hidden, expected);
  EXPECT_TRUE(contains(manifest.comment(), R"("format":2)"));
  EXPECT_EQ(Manifest::find(manifest.comment()), manifest);
}

TEST(ManifestFormat, SecondListsThem) {
  const std::string hidden = R"(,"hidden":[{"kind":"sampler_word","of":2,"driver_form":false}])";
  EXPECT_EQ(Manifest::find(manifestText("2", hidden)).value().kernels.at("k").hidden,
            (std::vector<Hidden>{{Hidden::Kind::SamplerWord, 2, false}}));
}

TEST(ManifestFormat, FaultsAreNamed) {
  const auto error = [](const std::string& format, const std::string& kind, int owner) {
    return errorOf([&] {
      Manifest::find(manifestText(format, R"(,"hidden":[{"kind":")" + kind + R"(","of":)" +
                                              std::to_string(owner) + R"(,"driver_form":false}])"));
    });
  };
  EXPECT_EQ(error("2", "image_layout", 0), "");
  EXPECT_TRUE(contains(error("3", "image_layout", 0), "format 3, which needs a newer clmend"));
  EXPECT_TRUE(contains(error("0", "image_layout", 0), "damaged"));
  EXPECT_TRUE(contains(error("2", "geometry", 0), "'geometry', which needs a newer clmend"));
  for (const int owner : {1, 2, 7})
    EXPECT_TRUE(contains(error("2", "image_layout", owner), "bad index")) << owner;
}

TEST(SealedFormat, OlderOpensAndNewerIsNamed) {
  const auto open = [](size_t written, size_t known) {
    return StoredFormat{"magic", known, "it"}.open(
        StoredFormat{"magic", written, "it"}.seal(42),
        [](const nlohmann::json& json) { return json.get<int>(); });
  };
  EXPECT_EQ(open(1, 2), 42);
  EXPECT_EQ(open(2, 2), 42);
  EXPECT_EQ(errorOf([&] { open(10, 2); }), "it needs a newer clmend");
  EXPECT_EQ(errorOf([&] { open(0, 2); }), "it is damaged");
}

} // namespace
} // namespace clmend
