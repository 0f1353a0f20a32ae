#include "launches/geometry.h"

#include <algorithm>

namespace clmend {
namespace {

size_t largestDivisor(size_t number, size_t most) {
  size_t divisor = std::min(number, most);
  while (number % divisor != 0)
    --divisor;
  return divisor;
}

size_t quotientRoundedUp(size_t dividend, size_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

/// Calls `choose(side, most)` for each side in turn, with the room that the earlier ones have left.
template <typename Choose>
Sides fitSides(const Sides& wanted, const Limits& limits, Choose choose) {
  Sides sides{};
  size_t room = limits.groupSize;
  for (size_t axis = 0; axis < sides.size(); ++axis) {
    const size_t limit = limits.groupSides()[axis];
    sides[axis] = choose(wanted[axis], std::max<size_t>(exceeds(room, limit) ? limit : room, 1));
    room /= sides[axis];
  }
  return sides;
}

} // namespace

std::optional<Geometry> Geometry::of(const Launch& launch) {
  Geometry geometry;
  const Range& range = launch.range;
  if (launch.type == CL_COMMAND_TASK) {
    geometry.group = geometry.size;
    return geometry;
  }
  if (range.dimensions < 1 || range.dimensions > 3 || !range.global)
    return std::nullopt;
  geometry.dimensions = range.dimensions;
  std::copy_n(range.global, range.dimensions, geometry.size.begin());
  if (range.offset)
    std::copy_n(range.offset, range.dimensions, geometry.offset.begin());
  if (range.local) {
    geometry.group = {1, 1, 1};
    std::copy_n(range.local, range.dimensions, geometry.group.begin());
  }
  for (size_t axis = 0; axis < range.dimensions; ++axis)
    if (geometry.size[axis] == 0 || geometry.offset[axis] > SIZE_MAX - geometry.size[axis] ||
        (range.local && geometry.group[axis] == 0))
      return std::nullopt;
  return geometry;
}

bool Geometry::isUneven() const {
  return hasGroup() &&
         (size[0] % group[0] != 0 || size[1] % group[1] != 0 || size[2] % group[2] != 0);
}

Sides Geometry::groupWithin(const Limits& limits) const {
  return fitSides(size, limits, largestDivisor);
}

std::vector<Geometry::Piece> Geometry::pieces(size_t mostGroups) const {
  std::vector<Piece> boxes(1);
  for (size_t axis = 0; axis < size.size(); ++axis) {
    const size_t full = size[axis] / group[axis];
    const size_t step = std::clamp<size_t>(full, 1, mostGroups);
    mostGroups /= step;
    std::vector<Piece> longer;
    const auto extend = [&](size_t first, size_t count, size_t side) {
      for (Piece box : boxes) {
        box.firstGroup[axis] = first;
        box.groups[axis] = count;
        box.group[axis] = side;
        longer.push_back(box);
      }
    };
    for (size_t first = 0; first < full; first += step)
      extend(first, std::min(step, full - first), group[axis]);
    if (const size_t rest = size[axis] % group[axis])
      extend(full, 1, rest);
    boxes = std::move(longer);
  }
  return boxes;
}

Sides partOf(const Sides& group, const Limits& limits) {
  return fitSides(group, limits, [](size_t side, size_t most) {
    // A divisor needs no test for work-items that are not there, but a small one wastes the device.
    const size_t divisor = largestDivisor(side, most);
    return divisor == side || divisor * 2 > most
               ? divisor
               : quotientRoundedUp(side, quotientRoundedUp(side, most));
  });
}

std::string textOf(const Sides& sides, cl_uint dimensions) {
  std::string text = std::to_string(sides[0]);
  for (size_t axis = 1; axis < sides.size(); ++axis)
    if (axis < dimensions || sides[axis] > 1)
      text += " x " + std::to_string(sides[axis]);
  return text;
}

} // namespace clmend
