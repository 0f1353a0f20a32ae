#include "model/sub_group_widths.h"

#include "model/features.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr std::string_view widthPrefix = "sub_group_size_";

} // namespace

std::string capabilityOfWidth(size_t width) {
  return std::string(widthPrefix) + std::to_string(width);
}

std::optional<size_t> widthOfCapability(std::string_view name) {
  return name.starts_with(widthPrefix) ? parseNumber(name.substr(widthPrefix.size()))
                                       : std::nullopt;
}

bool hasSubGroupWidth(const Profile& profile, unsigned width) {
  const auto isWidth = [](const std::string& name) { return widthOfCapability(name).has_value(); };
  return profile.has(feature::subGroupWidths) &&
         (profile.has(capabilityOfWidth(width)) ||
          std::ranges::none_of(profile.capabilities, isWidth));
}

std::string KernelWidth::comment(std::string_view kernel) const {
  return std::string(opening) + std::string(kernel) + " " + std::to_string(width) +
         (isNamed ? " named */" : " default */");
}

std::optional<KernelWidth> KernelWidth::find(std::string_view source, std::string_view kernel) {
  const std::string start = std::string(opening) + std::string(kernel) + " ";
  const size_t at = source.find(start);
  for (unsigned width = 1; at != std::string_view::npos && width <= widestSubGroup; width *= 2)
    for (const KernelWidth each : {KernelWidth{width, true}, KernelWidth{width, false}})
      if (source.substr(at).starts_with(each.comment(kernel)))
        return each;
  return std::nullopt;
}

} // namespace clmend
