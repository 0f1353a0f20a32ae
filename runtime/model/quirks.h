#pragma once

#include "model/profile.h"

#include <span>

namespace clmend {

/// A driver's fault that its queries do not admit to. `--disable NAME` switches one off.
struct Quirk {
  std::string_view name;
  /// The CL_PLATFORM_NAMEs of the drivers that have it.
  std::array<std::string_view, 2> platforms;
  std::string_view reason;
};

std::span<const Quirk> knownQuirks();
NameSet quirkNames();

/// Adds the platform's quirks to `profile`, and takes away what they show to be broken.
void applyQuirks(Profile& profile, std::string_view platform, const NameSet& disabled);

/// Build options that the driver needs for every program, each after a space.
std::string quirkOptions(const Profile& profile);

namespace quirk {
inline constexpr std::string_view brokenImages = "broken-images";
inline constexpr std::string_view opaquePointerAborts = "opaque-pointer-aborts";
inline constexpr std::string_view earlyFrees = "early-frees";
inline constexpr std::string_view quotedOptionCrashes = "quoted-option-crashes";
inline constexpr std::string_view replacedFunctions = "replaced-functions";
inline constexpr std::string_view sharedStructArguments = "shared-struct-arguments";
inline constexpr std::string_view initialiserCrashes = "initialiser-crashes";
inline constexpr std::string_view partialGroupSums = "partial-group-sums";
} // namespace quirk

} // namespace clmend
