#include "model/provision.h"

#include <algorithm>

namespace clmend {

std::string_view nameOf(Support support) {
  return std::array{"missing", "supplied", "native"}[static_cast<size_t>(support)];
}

Provisions::Provisions(const Profile& target, int dialect, const NameSet& enable,
                       const NameSet& disable) {
  for (const Feature& feature : knownFeatures())
    byFeature_[feature.name].isNative = feature.isNativeTo(target, dialect);

  // What the user named goes before a default. From the last, because a rewrite's output may rely
  // on what a later one supplies.
  const std::span<const Rewrite> rewrites = knownRewrites();
  for (const bool wantsNamed : {true, false})
    for (size_t index = rewrites.size(); index-- > 0;) {
      const Rewrite* rewrite = &rewrites[index];
      const bool isWanted =
          wantsNamed ? enable.contains(rewrite->name) : rewrite->policy == Policy::Default;
      const auto isMissing = [&](const std::string& need) {
        return of(need).support() == Support::Missing;
      };
      if (!isWanted || disable.contains(rewrite->name) ||
          std::ranges::any_of(split(rewrite->needs, " "), isMissing))
        continue;
      for (const std::string& feature : split(rewrite->supplies, " "))
        if (Provision& provision = byFeature_.at(feature);
            !provision.supplier && (wantsNamed || !provision.isNative))
          provision.supplier = rewrite;
    }
}

Provisions::Provisions(const Profile& device, const NameSet& disable)
    : Provisions(device, device.dialects.empty() ? device.dialect : *device.dialects.rbegin(), {},
                 disable) {}

Profile announced(Profile profile, const NameSet& disable) {
  const Provisions provisions(profile, disable);
  for (const Feature& feature : knownFeatures())
    if (feature.isAnnounced && provisions.of(feature.name).supplier)
      profile.capabilities.emplace(feature.name);
  return profile;
}

} // namespace clmend
