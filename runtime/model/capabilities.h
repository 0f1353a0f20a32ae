#pragma once

#include "model/profile.h"

#include <span>

namespace clmend {

/// A capability that clmend acts on.
struct Capability {
  std::string_view name;
  std::string_view description;
  /// The rewrite that supplies it; empty if none can.
  std::string_view supplier;
};

std::span<const Capability> knownCapabilities();

/// Throws Error for a slip in a known name. Other extensions and features are accepted.
void checkCapabilityName(const std::string& name);

/// The profile as kernels and hosts are told it: with the capabilities that clmend announces
/// because it supplies them.
Profile announced(Profile profile, const NameSet& disabledRewrites);

inline constexpr std::string_view lowerImagesName = "lower-images";

} // namespace clmend
