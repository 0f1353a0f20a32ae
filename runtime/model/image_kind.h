#pragma once

#include <array>
#include <bitset>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace clmend {

enum class Shape : std::uint8_t {
  Line,
  LineBuffer,
  LineArray,
  Plane,
  PlaneArray,
  Volume,
  Depth,
  DepthArray
};

/// Each shape as the middle of its type's name, image<name>_t.
inline constexpr std::array<std::string_view, 8> shapeNames = {
    "1d", "1d_buffer", "1d_array", "2d", "2d_array", "3d", "2d_depth", "2d_array_depth"};

using ShapeSet = std::bitset<shapeNames.size()>;

constexpr size_t indexOf(Shape shape) { return static_cast<size_t>(shape); }
inline std::string nameOf(Shape shape) { return std::string(shapeNames[indexOf(shape)]); }

enum class Access : std::uint8_t { ReadOnly, WriteOnly, ReadWrite };

inline constexpr std::array<std::string_view, 3> accessNames = {"read_only", "write_only",
                                                                "read_write"};

inline std::string nameOf(Access access) {
  return std::string(accessNames[static_cast<size_t>(access)]);
}

/// An image type of OpenCL C.
struct ImageKind {
  Shape shape = Shape::Plane;
  Access access = Access::ReadOnly;

  auto operator<=>(const ImageKind&) const = default;
};

} // namespace clmend
