// An image's layout is a uint8; a struct would stay in memory, and meet the quirk
// shared-struct-arguments. The layers of a 1D array count as rows, those of a 2D array as slices.
#include "../library.h"
#pragma once

int width(uint8 image) { return image.s0; }
int height(uint8 image) { return image.s1; }
int depth(uint8 image) { return image.s2; }
// Pitches are in pixels.
uint row_pitch(uint8 image) { return image.s3; }
uint slice_pitch(uint8 image) { return image.s4; }
uint format_of(uint8 image) { return image.s5; }

uint index_of(uint8 image, int x, int y, int z) {
  return (uint)z * slice_pitch(image) + (uint)y * row_pitch(image) + (uint)x;
}

// The coordinates of any shape, widened to three.
OVERLOADED int4 point(int at) { return (int4)(at, 0, 0, 0); }
OVERLOADED int4 point(int2 at) { return (int4)(at.x, at.y, 0, 0); }
OVERLOADED int4 point(int4 at) { return (int4)(at.x, at.y, at.z, 0); }
OVERLOADED float4 point(float at) { return (float4)(at, 0, 0, 0); }
OVERLOADED float4 point(float2 at) { return (float4)(at.x, at.y, 0, 0); }
OVERLOADED float4 point(float4 at) { return (float4)(at.x, at.y, at.z, 0); }

// The answers to get_image_width and its kin.
int clmend_image_width(uint8 image) { return width(image); }
int clmend_image_height(uint8 image) { return height(image); }
int clmend_image_depth(uint8 image) { return depth(image); }
int2 clmend_image_area(uint8 image) { return (int2)(width(image), height(image)); }
int4 clmend_image_volume(uint8 image) {
  return (int4)(width(image), height(image), depth(image), 0);
}
size_t clmend_image_rows(uint8 image) { return height(image); }
size_t clmend_image_slices(uint8 image) { return depth(image); }
int clmend_image_channel_data_type(uint8 image) { return 0x10D0 + (format_of(image) & 31); }
int clmend_image_channel_order(uint8 image) { return 0x10B0 + (format_of(image) >> 5 & 31); }
