// One pixel's bits, in memory and in a uint4. Each index counts the things that are moved.
#include "formats.cl"
#pragma once

uint pixel_size(uint format) {
  return (HAS(format, ONE_VALUE)    ? 1
          : HAS(format, TWO_VALUES) ? 2
                                    : 4) *
         (IS(format, ONE_BYTE)    ? 1
          : IS(format, TWO_BYTES) ? 2
                                  : 4);
}

uint load_one(__global uchar* pixels, uint format, size_t index) {
  if (IS(format, ONE_BYTE))
    return pixels[index];
  if (IS(format, TWO_BYTES))
    return ((__global ushort*)pixels)[index];
  return ((__global uint*)pixels)[index];
}

uint4 load_two(__global uchar* pixels, uint format, size_t index) {
  if (IS(format, ONE_BYTE)) {
    const uchar2 two = ((__global uchar2*)pixels)[index];
    return (uint4)((uint)two.x, (uint)two.y, 0u, 0u);
  }
  if (IS(format, TWO_BYTES)) {
    const ushort2 two = ((__global ushort2*)pixels)[index];
    return (uint4)((uint)two.x, (uint)two.y, 0u, 0u);
  }
  const uint2 two = ((__global uint2*)pixels)[index];
  return (uint4)(two.x, two.y, 0u, 0u);
}

uint4 load_four(__global uchar* pixels, uint format, size_t index) {
  if (IS(format, ONE_BYTE)) {
    const uchar4 four = ((__global uchar4*)pixels)[index];
    return (uint4)((uint)four.x, (uint)four.y, (uint)four.z, (uint)four.w);
  }
  if (IS(format, TWO_BYTES)) {
    const ushort4 four = ((__global ushort4*)pixels)[index];
    return (uint4)((uint)four.x, (uint)four.y, (uint)four.z, (uint)four.w);
  }
  return ((__global uint4*)pixels)[index];
}

// A pixel's channels, zero-extended, or its one word.
uint4 load(__global uchar* pixels, uint format, uint index) {
  if (IS_WORD(format))
    return (uint4)(((__global uint*)pixels)[index], 0u, 0u, 0u);
  if (!HAS(format, ONE_VALUE | LOOSE))
    return HAS(format, TWO_VALUES) ? load_two(pixels, format, index)
                                   : load_four(pixels, format, index);
  const size_t first = (HAS(format, ONE_VALUE)    ? 1
                        : HAS(format, TWO_VALUES) ? 2
                                                  : 4) *
                       (size_t)index;
  uint4 bits = (uint4)(load_one(pixels, format, first), 0u, 0u, 0u);
  if (!HAS(format, ONE_VALUE))
    bits.y = load_one(pixels, format, first + 1);
  if (HAS(format, FOUR_VALUES))
    bits.zw = (uint2)(load_one(pixels, format, first + 2), load_one(pixels, format, first + 3));
  return bits;
}

void store_one(__global uchar* pixels, uint format, size_t index, uint bits) {
  if (IS(format, ONE_BYTE))
    pixels[index] = (uchar)bits;
  else if (IS(format, TWO_BYTES))
    ((__global ushort*)pixels)[index] = (ushort)bits;
  else
    ((__global uint*)pixels)[index] = bits;
}

void store_two(__global uchar* pixels, uint format, size_t index, uint4 bits) {
  if (IS(format, ONE_BYTE))
    ((__global uchar2*)pixels)[index] = (uchar2)((uchar)bits.x, (uchar)bits.y);
  else if (IS(format, TWO_BYTES))
    ((__global ushort2*)pixels)[index] = (ushort2)((ushort)bits.x, (ushort)bits.y);
  else
    ((__global uint2*)pixels)[index] = (uint2)(bits.x, bits.y);
}

void store_four(__global uchar* pixels, uint format, size_t index, uint4 bits) {
  if (IS(format, ONE_BYTE))
    ((__global uchar4*)pixels)[index] =
        (uchar4)((uchar)bits.x, (uchar)bits.y, (uchar)bits.z, (uchar)bits.w);
  else if (IS(format, TWO_BYTES))
    ((__global ushort4*)pixels)[index] =
        (ushort4)((ushort)bits.x, (ushort)bits.y, (ushort)bits.z, (ushort)bits.w);
  else
    ((__global uint4*)pixels)[index] = bits;
}

void store(__global uchar* pixels, uint format, uint index, uint4 bits) {
  if (HAS(format, ONE_VALUE)) {
    store_one(pixels, format, index, bits.x);
  } else if (HAS(format, LOOSE)) {
    const size_t first = (HAS(format, TWO_VALUES) ? 2 : 4) * (size_t)index;
    store_one(pixels, format, first, bits.x);
    store_one(pixels, format, first + 1, bits.y);
    if (HAS(format, FOUR_VALUES)) {
      store_one(pixels, format, first + 2, bits.z);
      store_one(pixels, format, first + 3, bits.w);
    }
  } else if (HAS(format, TWO_VALUES)) {
    store_two(pixels, format, index, bits);
  } else {
    store_four(pixels, format, index, bits);
  }
}
