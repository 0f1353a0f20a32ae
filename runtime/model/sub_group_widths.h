#pragma once

#include "model/profile.h"

#include <optional>

namespace clmend {

/// The widths of supplied sub-groups are the powers of two up to the widest.
inline constexpr unsigned defaultSubGroupWidth = 32;
inline constexpr unsigned widestSubGroup = 128;

/// The capability "sub_group_size_16" says that a kernel may name that width to the driver.
std::string capabilityOfWidth(size_t width);
std::optional<size_t> widthOfCapability(std::string_view name);

/// A profile that lists no widths, but has the attribute, is taken to have them all.
bool hasSubGroupWidth(const Profile& profile, unsigned width);

/// What rewritten source tells the runtime of a kernel's supplied sub-groups, in a comment.
struct KernelWidth {
  unsigned width = defaultSubGroupWidth;
  /// By an attribute.
  bool isNamed = false;

  static constexpr std::string_view opening = "/* clmend-sub-groups ";
  std::string comment(std::string_view kernel) const;
  static std::optional<KernelWidth> find(std::string_view source, std::string_view kernel);
};

} // namespace clmend
