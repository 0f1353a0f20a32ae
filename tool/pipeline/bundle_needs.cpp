#include "pipeline/bundle_needs.h"

#include "model/quirks.h"
#include "pipeline/isolation.h"

#include <utility>

namespace clmend {
namespace {

using Names = std::span<const std::string>;

class Weakening {
public:
  Weakening(Request request, const Translation& translation)
      : request_(std::move(request)), translation_(translation) {
    request_.decisiveMacros = translation.decisiveMacros;
  }

  /// Keeps the change to the target, and returns true, if the rewriter's answer does not change.
  template <typename Change>
  bool tolerates(Change change) {
    Request weaker = request_;
    change(weaker.job.target);
    const Translation other = translateIsolated(weaker);
    if (!other.succeeded() || other.source != translation_.source ||
        other.options != translation_.options)
      return false;
    request_ = std::move(weaker);
    return true;
  }

  /// The names for which `change(target, name)` matters. Most do not, so they are tried in bulk.
  template <typename Change>
  NameSet intolerable(Names names, Change change) {
    if (names.empty() || tolerates([&](Profile& target) {
          for (const std::string& name : names)
            change(target, name);
        }))
      return {};
    if (names.size() == 1)
      return {names[0]};
    NameSet found = intolerable(names.first(names.size() / 2), change);
    found.merge(intolerable(names.subspan(names.size() / 2), change));
    return found;
  }

private:
  Request request_;
  const Translation& translation_;
};

std::vector<std::string> listOf(const NameSet& names) { return {names.begin(), names.end()}; }

} // namespace

Bundle::Needs needsOf(const Request& request, const Translation& translation) {
  const Profile& original = request.job.target;
  Weakening weakening(request, translation);
  Bundle::Needs needs{original.capabilities, *original.dialects.rbegin(), original.addressBits, {}};

  // The plan tells what is sure to be needed, and the rest is tried.
  NameSet sure;
  for (const PlannedFeature& planned : translation.features) {
    Profile without = original;
    without.capabilities.erase(planned.name);
    if (planned.support == Support::Native && original.has(planned.name) &&
        Provisions(without, request.job.disable).of(planned.name).support() == Support::Missing)
      sure.insert(needs.capabilities.extract(planned.name));
  }
  // One feature can hold another up, as pipes do generic pointers.
  for (size_t before = 0;
       std::exchange(before, needs.capabilities.size()) != needs.capabilities.size();)
    needs.capabilities = weakening.intolerable(
        listOf(needs.capabilities),
        [](Profile& target, const std::string& name) { target.capabilities.erase(name); });
  needs.capabilities.merge(sure);
  // Only the probe knows of this, and it needs the rewriter. The driver's build will tell.
  needs.capabilities.erase(std::string(feature::inlineAssembly));

  for (const int dialect : {110, 120})
    if (dialect < needs.dialect && weakening.tolerates([&](Profile& target) {
          target.dialect = dialect;
          target.dialects = {dialect};
        }))
      needs.dialect = dialect;
  if (weakening.tolerates([](Profile& target) { target.addressBits ^= 32 | 64; }))
    needs.addressBits = 0;
  needs.absentQuirks =
      weakening.intolerable(listOf(quirkNames()), [](Profile& target, const std::string& name) {
        target.quirks.insert(name);
      });
  return needs;
}

} // namespace clmend
