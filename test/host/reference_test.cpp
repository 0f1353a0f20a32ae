// Known answers for the formats that few drivers have, and so cannot confirm the reference for.
#include "reference/format.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace host {
namespace {

void expectPixel(cl_image_format openCl, const Bytes& pixel, const Colour& colour) {
  const Format format = Format::from(openCl).value();
  SCOPED_TRACE(format.name);
  EXPECT_EQ(format.pixelSize, pixel.size());
  EXPECT_EQ(format.decode(pixel.data()), colour);
  EXPECT_TRUE(format.stores(colour, pixel.data()));
  EXPECT_FALSE(format.stores(colour, Bytes(pixel.size()).data()));
}

TEST(Reference, PackedFormatsKeepRedHighest) {
  expectPixel({CL_RGB, CL_UNORM_SHORT_565}, {0x21, 0xf8}, {1, 1 / 63.0, 1 / 31.0, 1});
  expectPixel({CL_RGB, CL_UNORM_SHORT_555}, {0x22, 0x7c}, {1, 1 / 31.0, 2 / 31.0, 1});
  expectPixel({CL_RGB, CL_UNORM_INT_101010}, {2, 4, 0xf0, 0x3f}, {1, 1 / 1023.0, 2 / 1023.0, 1});
  expectPixel({CL_RGBA, CL_UNORM_INT_101010_2}, {0x09, 0x10, 0xc0, 0xff},
              {1, 1 / 1023.0, 2 / 1023.0, 1 / 3.0});
}

TEST(Reference, SrgbLeavesAlphaLinear) {
  const Format format = Format::from({CL_sBGRA, CL_UNORM_INT8}).value();
  const Bytes pixel{188, 0, 255, 51};
  const Colour colour = format.decode(pixel.data());
  EXPECT_NEAR(colour[0], 1, 1e-9);
  EXPECT_NEAR(colour[2], 0.5029, 1e-4);
  EXPECT_EQ(colour[3], 0.2);
  EXPECT_TRUE(format.stores({2, NAN, 0.503, 0.2}, pixel.data()));
}

TEST(Reference, BorderIsOpaqueWithoutAlphaChannel) {
  EXPECT_EQ(Format::from({CL_LUMINANCE, CL_FLOAT})->border(), (Colour{0, 0, 0, 1}));
  EXPECT_EQ(Format::from({CL_RGB, CL_UNORM_SHORT_565})->border(), (Colour{0, 0, 0, 1}));
  EXPECT_EQ(Format::from({CL_INTENSITY, CL_FLOAT})->border(), (Colour{0, 0, 0, 0}));
}

} // namespace
} // namespace host
