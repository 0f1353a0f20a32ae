// The tables name each other's rows in strings, which no compiler checks.
#include "model/provision.h"
#include "model/quirks.h"

#include <algorithm>
#include <filesystem>
#include <gtest/gtest.h>

namespace clmend {
namespace {

TEST(Tables, RewritesNameKnownFeatures) {
  for (const Rewrite& rewrite : knownRewrites())
    for (const std::string_view names : {rewrite.supplies, rewrite.needs})
      for (const std::string& name : split(names, " "))
        EXPECT_TRUE(findFeature(name)) << rewrite.name << ": " << name;
}

TEST(Tables, RewritesAreInTheOrderOfTheirStages) {
  EXPECT_TRUE(std::ranges::is_sorted(knownRewrites(), {}, &Rewrite::stage));
  EXPECT_EQ(rewriteNames().size(), knownRewrites().size());
}

TEST(Tables, QuirksAreWhole) {
  EXPECT_EQ(quirkNames().size(), knownQuirks().size());
  for (const Quirk& quirk : knownQuirks()) {
    SCOPED_TRACE(quirk.name);
    const Quirk::Remedy& remedy = quirk.remedy;
    EXPECT_FALSE(findRewrite(quirk.name));
    EXPECT_FALSE(quirk.seen[0].platform.empty() || quirk.seen[0].version.empty());
    EXPECT_TRUE(quirk.reference.starts_with("https://") ||
                std::filesystem::is_regular_file(std::filesystem::path(PROJECT) / quirk.reference));
    EXPECT_FALSE(remedy.withdraws.empty() && remedy.grants.empty() && remedy.option.empty() &&
                 remedy.rewrite.empty() && remedy.code.empty());
    for (const std::string& name : split(remedy.grants, " "))
      EXPECT_NO_THROW(checkCapabilityName(name));
    EXPECT_TRUE(remedy.rewrite.empty() || findRewrite(remedy.rewrite));
    for (const std::string& name : split(remedy.withdraws, " "))
      EXPECT_TRUE(findFeature(name)) << name;
    // Only the probe can tell whether a compiler takes an option.
    EXPECT_TRUE(remedy.option.empty() || !quirk.probe.source.empty());
    if (quirk.reach != Quirk::Reach::Platform)
      EXPECT_TRUE(remedy.withdraws.empty() && remedy.option.empty() && quirk.probe.source.empty());
  }
}

TEST(Provisions, FollowTheTargetAndTheUser) {
  Profile target;
  target.capabilities = {"image2d", std::string(feature::workGroupFunctions)};
  const auto support = [&](std::string_view feature, int dialect, const NameSet& enable,
                           const NameSet& disable) {
    return Provisions(target, dialect, enable, disable).of(feature).support();
  };
  EXPECT_EQ(support("image2d", 120, {}, {}), Support::Native);
  EXPECT_EQ(support("image2d", 120, {"lower-images"}, {}), Support::Supplied);
  EXPECT_EQ(support("image3d", 120, {}, {}), Support::Supplied);
  EXPECT_EQ(support("image3d", 120, {}, {"lower-images"}), Support::Missing);
  EXPECT_EQ(support(feature::workGroupFunctions, 120, {}, {}), Support::Supplied);
  EXPECT_EQ(support(feature::workGroupFunctions, 200, {}, {}), Support::Native);
  EXPECT_EQ(support(feature::fp64, 120, {}, {}), Support::Supplied);
  EXPECT_EQ(support(feature::fp64, 120, {}, {"emulate-fp64"}), Support::Missing);
  EXPECT_EQ(support(feature::fp64, 120, {"demote-fp64"}, {"emulate-fp64"}), Support::Supplied);
}

} // namespace
} // namespace clmend
