#include "model/build_options.h"

#include <gtest/gtest.h>

namespace clmend {
namespace {

using Words = std::vector<std::string>;

Words valuesOf(const std::string& text) {
  Words values;
  for (const BuildOptions::Option& option : BuildOptions::parse(text).options)
    values.push_back(option.value);
  return values;
}

TEST(BuildOptions, SplitsAsHostsMean) {
  EXPECT_EQ(valuesOf(R"(-D N=4 -I"a b" -Ic\ d -DS=\"s\")"),
            (Words{"N=4", "a b", "c d", "S=\"s\""}));
  EXPECT_EQ(valuesOf("-DSUM='1 + 2'"), Words{"SUM=1 + 2"});
  EXPECT_EQ(valuesOf("-DA='x' -DB='y'"), (Words{"A='x'", "B='y'"}));
}

TEST(BuildOptions, KeepsWordsOfShell) {
  const BuildOptions options = BuildOptions::fromWords({"-Iit's", "-Ia b\\", "-Ic\\", "-Iit's"});
  EXPECT_EQ(valuesOf(options.text()), (Words{"it's", "a b\\", "c\\", "it's"}));
}

} // namespace
} // namespace clmend
