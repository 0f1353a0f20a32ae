#include "model/quirks.h"

#include "model/cures.h"
#include "model/rewrites.h"

#include <algorithm>

namespace clmend {
namespace {

bool isOfPlatform(const DeviceFacts& device, const Quirk::Sighting& sighting) {
  return !sighting.platform.empty() && sighting.platform == device.platform &&
         (device.isCpu || !sighting.isCpu);
}

bool hasCompiler(const DeviceFacts& device, const Quirk::Sighting& sighting) {
  return isOfPlatform(device, sighting) && contains(device.name, sighting.compiler);
}

/// "22.3" stands for "22.3.6", and not for "22.30".
bool hasVersion(const DeviceFacts& device, const Quirk::Sighting& sighting) {
  return hasCompiler(device, sighting) && device.driverVersion.starts_with(sighting.version) &&
         device.driverVersion.find_first_of("0123456789", sighting.version.size()) !=
             sighting.version.size();
}

} // namespace

bool Quirk::isSuspectedOf(const DeviceFacts& device) const {
  return std::ranges::any_of(seen,
                             [&](const Sighting& each) { return isOfPlatform(device, each); });
}

bool Quirk::wasSeenOn(const DeviceFacts& device) const {
  return std::ranges::any_of(seen, [&](const Sighting& each) { return hasVersion(device, each); });
}

bool Quirk::isPresumedOf(const DeviceFacts& device) const {
  return std::ranges::any_of(seen, [&](const Sighting& each) { return hasCompiler(device, each); });
}

NameSet quirkNames() {
  NameSet names;
  for (const Quirk& quirk : knownQuirks())
    names.emplace(quirk.name);
  return names;
}

NameSet switchNames() {
  NameSet names = rewriteNames();
  names.merge(quirkNames());
  for (const Cure& cure : knownCures())
    names.emplace(cure.name);
  return names;
}

const Quirk* findQuirk(std::string_view name) {
  const auto found = std::ranges::find(knownQuirks(), name, &Quirk::name);
  return found == knownQuirks().end() ? nullptr : &*found;
}

NameSet presumedQuirks(const DeviceFacts& device) {
  NameSet names;
  for (const Quirk& quirk : knownQuirks())
    if (quirk.reach == Quirk::Reach::Platform && quirk.isPresumedOf(device))
      names.emplace(quirk.name);
  return names;
}

Profile profileWithQuirks(const DeviceFacts& device, const NameSet& quirks,
                          const NameSet& disabled) {
  Profile profile = device.profile();
  for (const Quirk& quirk : knownQuirks()) {
    if (!quirks.contains(quirk.name) || disabled.contains(quirk.name))
      continue;
    profile.quirks.emplace(quirk.name);
    for (const std::string& capability : split(quirk.remedy.withdraws, " "))
      profile.capabilities.erase(capability);
    for (std::string& tolerance : split(quirk.remedy.grants, " "))
      profile.capabilities.insert(std::move(tolerance));
  }
  if (!profile.hasImages())
    profile.removeImages(); // The extensions about them go too.
  return profile;
}

bool needsRemedy(std::string_view quirk, const Profile& target, const NameSet& disabled) {
  return !disabled.contains(quirk) &&
         (target.hasQuirk(quirk) || findQuirk(quirk)->reach != Quirk::Reach::Platform);
}

NameSet quirkRewrites(const Profile& target, const NameSet& disabled) {
  NameSet names;
  for (const Quirk& quirk : knownQuirks())
    if (!quirk.remedy.rewrite.empty() && needsRemedy(quirk.name, target, disabled))
      names.emplace(quirk.remedy.rewrite);
  return names;
}

std::string quirkOptions(const Profile& driver) {
  std::string options;
  for (const Quirk& quirk : knownQuirks())
    if (!quirk.remedy.option.empty() && driver.hasQuirk(quirk.name))
      options.append(" ").append(quirk.remedy.option);
  return options;
}

} // namespace clmend
