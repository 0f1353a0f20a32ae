#include "model/pixel_format.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr cl_uint bit(cl_channel_type type) { return 1U << (type - CL_SNORM_INT8); }

constexpr cl_uint eightBit =
    bit(CL_SNORM_INT8) | bit(CL_UNORM_INT8) | bit(CL_SIGNED_INT8) | bit(CL_UNSIGNED_INT8);
constexpr cl_uint fractional = bit(CL_SNORM_INT8) | bit(CL_UNORM_INT8) | bit(CL_SNORM_INT16) |
                               bit(CL_UNORM_INT16) | bit(CL_HALF_FLOAT) | bit(CL_FLOAT);
constexpr cl_uint unpacked = eightBit | fractional | bit(CL_SIGNED_INT16) | bit(CL_SIGNED_INT32) |
                             bit(CL_UNSIGNED_INT16) | bit(CL_UNSIGNED_INT32);
constexpr cl_uint packedRgb =
    bit(CL_UNORM_SHORT_565) | bit(CL_UNORM_SHORT_555) | bit(CL_UNORM_INT_101010);
constexpr cl_uint twoByte = bit(CL_SNORM_INT16) | bit(CL_UNORM_INT16) | bit(CL_SIGNED_INT16) |
                            bit(CL_UNSIGNED_INT16) | bit(CL_HALF_FLOAT) | bit(CL_UNORM_SHORT_565) |
                            bit(CL_UNORM_SHORT_555);

constexpr std::uint8_t zero = PixelFormat::zero;
constexpr std::uint8_t one = PixelFormat::one;

struct Layout {
  cl_channel_order order;
  cl_uint types;
  /// 0 for a legal format that is not supplied.
  cl_uint channels;
  std::array<std::uint8_t, 4> sources;
};

constexpr Layout layouts[] = {
    {CL_RGBA, unpacked, 4, {0, 1, 2, 3}},
    {CL_BGRA, eightBit, 4, {2, 1, 0, 3}},
    {CL_R, unpacked, 1, {0, zero, zero, one}},
    {CL_RG, unpacked, 2, {0, 1, zero, one}},
    {CL_A, unpacked, 1, {zero, zero, zero, 0}},
    {CL_RA, unpacked, 2, {0, zero, zero, 1}},
    {CL_ARGB, eightBit, 4, {1, 2, 3, 0}},
    {CL_ABGR, eightBit, 4, {3, 2, 1, 0}},
    {CL_INTENSITY, fractional, 1, {0, 0, 0, 0}},
    {CL_LUMINANCE, fractional, 1, {0, 0, 0, one}},
    {CL_RGB, packedRgb, 1, {0, 1, 2, one}},
    {CL_RGBA, bit(CL_UNORM_INT_101010_2), 1, {0, 1, 2, 3}},
    {CL_sRGBA, bit(CL_UNORM_INT8), 4, {0, 1, 2, 3}},
    {CL_sBGRA, bit(CL_UNORM_INT8), 4, {2, 1, 0, 3}},
    {CL_DEPTH, bit(CL_UNORM_INT16) | bit(CL_FLOAT), 1, {0, zero, zero, one}},
    // The specification and its conformance tests disagree on the border of the padded orders.
    {CL_Rx, unpacked, 0, {}},
    {CL_RGx, unpacked, 0, {}},
    {CL_RGBx, packedRgb, 0, {}},
    {CL_sRGB, bit(CL_UNORM_INT8), 0, {}},
    {CL_sRGBx, bit(CL_UNORM_INT8), 0, {}},
};

const Layout* layoutOf(const cl_image_format& format) {
  const cl_channel_type type = format.image_channel_data_type;
  if (type < CL_SNORM_INT8 || type > CL_UNORM_INT_101010_2)
    return nullptr;
  const auto* layout = std::ranges::find_if(layouts, [&](const Layout& candidate) {
    return candidate.order == format.image_channel_order && (candidate.types & bit(type));
  });
  return layout == std::end(layouts) ? nullptr : layout;
}

} // namespace

std::optional<PixelFormat> PixelFormat::describe(const cl_image_format& format) {
  const Layout* layout = layoutOf(format);
  if (!layout || layout->channels == 0)
    return std::nullopt;
  const cl_uint type = bit(format.image_channel_data_type);
  const cl_uint channelSize = (type & eightBit) ? 1 : (type & twoByte) ? 2 : 4;
  return PixelFormat{format, layout->channels, channelSize, layout->sources,
                     layout->order == CL_sRGBA || layout->order == CL_sBGRA};
}

cl_uint PixelFormat::code(bool isLoose) const {
  cl_uint word = (format.image_channel_data_type - CL_SNORM_INT8) |
                 (format.image_channel_order - CL_R) << 5 | channels << 10 | cl_uint{isSrgb} << 13 |
                 cl_uint{isLoose} << 14;
  for (size_t component = 0; component < sources.size(); ++component)
    word |= cl_uint{sources[component]} << (16 + 4 * component);
  return word;
}

MacroTable macrosOfFormats(const std::set<cl_uint>& codes) {
  if (codes.empty())
    return {};
  cl_uint types = 0;
  cl_uint any = 0;
  cl_uint all = ~0U;
  for (const cl_uint code : codes) {
    types |= 1U << (code & 31);
    any |= code;
    all &= code;
  }
  return {{"CLMEND_CHANNEL_TYPES", std::to_string(types) + "u"},
          {"CLMEND_ANY_FORMAT", std::to_string(any) + "u"},
          {"CLMEND_ALL_FORMATS", std::to_string(all) + "u"}};
}

bool isLegalFormat(const cl_image_format& format) { return layoutOf(format) != nullptr; }

std::vector<cl_image_format> suppliedFormats(cl_mem_object_type type) {
  const bool hasDepth = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  std::vector<cl_image_format> formats;
  for (const Layout& layout : layouts)
    for (cl_channel_type channel = CL_SNORM_INT8; channel <= CL_UNORM_INT_101010_2; ++channel)
      if (layout.channels > 0 && (layout.types & bit(channel)) &&
          (hasDepth || layout.order != CL_DEPTH))
        formats.push_back({layout.order, channel});
  return formats;
}

} // namespace clmend
