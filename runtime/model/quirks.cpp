#include "model/quirks.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr std::string_view clover = "Clover";
constexpr std::string_view rusticl = "rusticl";

constexpr Quirk quirks[] = {
    {quirk::brokenImages, {clover}, "claims images, but aborts on them or reads wrong pixels"},
    {quirk::opaquePointerAborts,
     {clover},
     "aborts on atomics, vloadn and async copies unless built with -no-opaque-pointers"},
    {quirk::earlyFrees, {clover}, "frees a released buffer while commands still wait to use it"},
    {quirk::quotedOptionCrashes, {rusticl}, "crashes on quotes in build options"},
    {quirk::replacedFunctions,
     {clover, rusticl},
     "calls the builtin in place of the user's function of the same name"},
    {quirk::sharedStructArguments,
     {clover, rusticl},
     "lets a callee change the caller's copy of a struct that is passed by value"},
    {quirk::initialiserCrashes,
     {clover},
     "crashes on a constant or partial initialiser of an array or a struct"},
    {quirk::partialGroupSums,
     {rusticl},
     "builds the work-group functions, but they reach only 8 work-items"},
};

} // namespace

std::span<const Quirk> knownQuirks() { return quirks; }

NameSet quirkNames() {
  NameSet names;
  for (const Quirk& quirk : quirks)
    names.emplace(quirk.name);
  return names;
}

void applyQuirks(Profile& profile, std::string_view platform, const NameSet& disabled) {
  for (const Quirk& quirk : quirks)
    if (!platform.empty() && std::ranges::count(quirk.platforms, platform) > 0 &&
        !disabled.contains(quirk.name))
      profile.quirks.emplace(quirk.name);
  if (profile.hasQuirk(quirk::brokenImages))
    profile.removeImages();
  if (profile.hasQuirk(quirk::partialGroupSums))
    profile.capabilities.erase(std::string(capability::workGroupFunctions));
}

std::string quirkOptions(const Profile& profile) {
  return profile.hasQuirk(quirk::opaquePointerAborts) ? " -no-opaque-pointers" : "";
}

} // namespace clmend
