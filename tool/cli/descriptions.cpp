#include "cli/descriptions.h"

#include "model/features.h"

namespace clmend {

std::string summaryOf(const Rewrite& rewrite) {
  if (rewrite.policy == Policy::Default)
    return std::string(rewrite.summary);
  return (rewrite.policy == Policy::OptIn ? "Opt-in: " : "For a quirk: ") + rewrite.predicate();
}

std::string describeFeatures(std::string_view names) {
  std::vector<std::string_view> descriptions;
  for (const std::string& name : split(names, " "))
    descriptions.push_back(findFeature(name)->description);
  return join(descriptions, ", ");
}

std::string sightingsOf(const Quirk& quirk) {
  std::vector<std::string> drivers;
  for (const Quirk::Sighting& sighting : quirk.seen)
    if (!sighting.platform.empty())
      drivers.push_back(
          std::string(sighting.title).append(" ").append(sighting.version) +
          (sighting.compiler.empty() ? "" : " with " + std::string(sighting.compiler)) +
          (sighting.compiler.ends_with('.') ? "x" : "") + (sighting.isCpu ? " on a CPU" : ""));
  return join(drivers, ", ");
}

std::string remedyOf(const Quirk& quirk) {
  const Quirk::Remedy& remedy = quirk.remedy;
  std::vector<std::string> steps;
  if (!remedy.withdraws.empty())
    steps.push_back("Does without the driver's " + describeFeatures(remedy.withdraws));
  if (!remedy.grants.empty())
    steps.push_back("Leaves other accesses alone, by " + join(split(remedy.grants, " "), " and "));
  if (!remedy.option.empty())
    steps.push_back("Builds with " + std::string(remedy.option));
  if (!remedy.rewrite.empty())
    steps.push_back("Forces " + std::string(remedy.rewrite));
  if (!remedy.code.empty())
    steps.emplace_back(remedy.code);
  return join(steps, "; ");
}

std::string_view reachOf(const Quirk& quirk) {
  switch (quirk.reach) {
  case Quirk::Reach::Platform:
    return quirk.probe.source.empty() ? "That platform" : "That platform, by probe";
  case Quirk::Reach::Everywhere:
    return "Every target";
  default:
    return "Every target, always";
  }
}

} // namespace clmend
