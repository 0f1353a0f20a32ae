#pragma once

#include "model/profile.h"

#include <CL/cl.h>
#include <array>
#include <optional>
#include <vector>

namespace clmend {

/// A format that clmend supplies.
struct PixelFormat {
  cl_image_format format{};
  /// Values stored per pixel. A packed type counts as one.
  cl_uint channels = 0;
  cl_uint channelSize = 0;
  /// Where red, green, blue and alpha come from: a channel's number, `zero` or `one`.
  std::array<std::uint8_t, 4> sources{};
  bool isSrgb = false;

  static constexpr std::uint8_t zero = 4;
  static constexpr std::uint8_t one = 5;

  static std::optional<PixelFormat> describe(const cl_image_format& format);

  size_t size() const { return size_t{channels} * channelSize; }
  bool isDepth() const { return format.image_channel_order == CL_DEPTH; }

  /// The word that kernels/images/formats.cl decodes; never 0. A loose image's pixels are aligned
  /// only as their channels are.
  cl_uint code(bool isLoose) const;
};

/// For a build that meets only these codes: the macros by which the compiler's front end drops the
/// other formats' code.
MacroTable macrosOfFormats(const std::set<cl_uint>& codes);

/// Whether the specification knows the format, supplied or not.
bool isLegalFormat(const cl_image_format& format);

std::vector<cl_image_format> suppliedFormats(cl_mem_object_type type);

inline bool sameFormat(const cl_image_format& first, const cl_image_format& second) {
  return first.image_channel_order == second.image_channel_order &&
         first.image_channel_data_type == second.image_channel_data_type;
}

} // namespace clmend
