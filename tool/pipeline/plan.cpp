#include "pipeline/plan.h"

#include "model/quirks.h"

namespace clmend {
namespace {

NameSet forcedRewrites(const Job& job) {
  NameSet names = quirkRewrites(job.target, job.disable);
  names.insert(job.enable.begin(), job.enable.end());
  // Work-items can take turns only at barriers, and only at those that all reach.
  if (job.refit.shrinksGroups())
    names.insert({std::string(rewrite::gatherWorkItems), "supply-work-group-functions"});
  return names;
}

std::string refusalOf(const Feature& feature) {
  std::string text = "this needs " + std::string(feature.description) + " (" +
                     std::string(feature.name) + "), which the target does not have";
  for (const Rewrite& rewrite : knownRewrites())
    if (rewrite.policy == Policy::OptIn && rewrite.canSupply(feature.name))
      text.append("; --enable ").append(rewrite.name).append(" ").append(rewrite.predicate());
  return text;
}

} // namespace

Plan::Plan(const Job& job, int dialect)
    : disabled_(job.disable), forced_(forcedRewrites(job)),
      provisions_(job.target, dialect, forced_, job.disable) {}

bool Plan::includes(const Rewrite& rewrite) const {
  return !disabled_.contains(rewrite.name) &&
         (rewrite.policy != Policy::ForQuirk || forces(rewrite));
}

/// One place that needs several features, as a 3D image that is written does, gets one error.
template <typename IsRefused>
Messages Plan::refusals(const std::vector<Use>& uses, const Tokens& tokens,
                        IsRefused isRefused) const {
  Messages errors;
  std::set<std::string_view> seen;
  std::set<size_t> places;
  for (const Use& use : uses)
    if (use.isCertain && isRefused(provisions_.of(use.feature)) &&
        seen.insert(use.feature).second && places.insert(use.at).second)
      errors.push_back({Message::Level::Error,
                        tokens[use.at].location,
                        refusalOf(*findFeature(use.feature)),
                        {}});
  return errors;
}

Messages Plan::add(const std::vector<Use>& uses, const Tokens& tokens) {
  for (const Use& use : uses)
    if (use.isCertain || provisions_.of(use.feature).support() == Support::Native)
      add(use.feature, tokens[use.at].location);
  return refusals(uses, tokens, [](const Provision& provision) {
    return provision.support() == Support::Missing;
  });
}

Messages Plan::verify(const std::vector<Use>& uses, const Tokens& tokens) const {
  return refusals(uses, tokens, [](const Provision& provision) { return !provision.isNative; });
}

std::vector<PlannedFeature> Plan::features(const clang::SourceManager& sources,
                                           const std::string& fileName) const {
  std::vector<PlannedFeature> planned;
  for (const Feature& feature : knownFeatures())
    if (const auto use = firstUses_.find(feature.name); use != firstUses_.end()) {
      const Provision& provision = provisions_.of(feature.name);
      const Remark place = remarkOf({Message::Level::Note, use->second, {}, {}}, sources, fileName);
      planned.push_back({std::string(feature.name), provision.support(),
                         std::string(provision.supplier ? provision.supplier->name : ""),
                         place.file, place.line, place.column});
    }
  return planned;
}

} // namespace clmend
