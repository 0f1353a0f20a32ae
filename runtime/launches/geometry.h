#pragma once

#include "launches/lowered_kernel.h"

namespace clmend {

/// A range in three dimensions, whatever the host's has.
struct Geometry {
  /// Nothing for a range that is empty or malformed, which only the driver can judge.
  static std::optional<Geometry> of(const Launch& launch);

  /// A box of groups that have one size.
  struct Piece {
    Sides firstGroup;
    Sides groups;
    Sides group;
  };

  bool hasGroup() const { return group[0] != 0; }
  bool isUneven() const;
  /// The largest group within the limits that divides the range.
  Sides groupWithin(const Limits& limits) const;
  /// They cover the range. The first has the largest groups, and the most.
  std::vector<Piece> pieces(size_t mostGroups = SIZE_MAX) const;

  cl_uint dimensions = 1;
  Sides offset{};
  Sides size{1, 1, 1};
  /// Zero if the host has left it to the driver.
  Sides group{};
};

/// A group within the limits, few of which span `group`. Its rows stay whole for as long as they
/// can.
Sides partOf(const Sides& group, const Limits& limits);

/// "16 x 16", with that many dimensions.
std::string textOf(const Sides& sides, cl_uint dimensions);

} // namespace clmend
