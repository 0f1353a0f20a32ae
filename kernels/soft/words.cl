// Integer operations for which NVIDIA's GPUs have instructions that their compiler would not find.
// A uint4 is an integer of 128 bits, with its lowest word first.
#include "wide_integers.cl"
#pragma once

uint4 soft_words(ulong high, ulong low) {
  return (uint4)((uint)low, soft_high(low), (uint)high, soft_high(high));
}

// The bits of `ones` where `mask` has them, and those of `zeros` elsewhere.
uint soft_blend(uint mask, uint ones, uint zeros) {
#ifdef __NVPTX__
  uint word;
  __asm__("lop3.b32 %0, %1, %2, %3, 0xCA;" : "=r"(word) : "r"(mask), "r"(ones), "r"(zeros));
  return word;
#else
  return (ones & mask) | (zeros & ~mask);
#endif
}

// The upper word of the pair, once that has moved left by 0 to 31.
uint soft_funnel_left(uint high, uint low, uint count) {
#ifdef __NVPTX__
  uint word;
  __asm__("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(word) : "r"(low), "r"(high), "r"(count));
  return word;
#else
  return soft_high(soft_join(high, low) << (count & 31));
#endif
}

// How many of a word's leading bits equal its sign, that included. Negative if all do.
int soft_sign_run(int word) {
#ifdef __NVPTX__
  int count;
  __asm__("bfind.shiftamt.s32 %0, %1;" : "=r"(count) : "r"(word));
  return count;
#else
  const uint differences = (uint)(word ^ word >> 31);
  return differences == 0 ? -1 : (int)clz(differences);
#endif
}

// a + b, and one more if `flags` has any bit set.
ulong soft_add_with_carry(ulong a, uint b, uint flags) {
#ifdef __NVPTX__
  uint low, high;
  __asm__("add.cc.u32 %0, %2, -1; addc.cc.u32 %0, %3, %5; addc.u32 %1, %4, 0;"
          : "=&r"(low), "=r"(high)
          : "r"(flags), "r"((uint)a), "r"(soft_high(a)), "r"(b));
  return soft_join(high, low);
#else
  return a + b + (flags != 0 ? 1 : 0);
#endif
}

// term * 2^(64 - distance), for a distance of 0 to 63.
uint4 soft_spread(long term, uint distance) {
#ifdef __NVPTX__
  ulong high, low;
  __asm__("shr.s64 %0, %1, %2;" : "=l"(high) : "l"(term), "r"(distance));
  __asm__("shl.b64 %0, %1, %2;" : "=l"(low) : "l"(term), "r"(64 - distance));
  return soft_words(high, low);
#else
  return soft_words(term >> distance, (ulong)term << 1 << ~distance);
#endif
}

// sum + term * 2^32.
uint4 soft_add_above_first(uint4 sum, ulong term) {
#ifdef __NVPTX__
  uint second, third, fourth;
  __asm__("add.cc.u32 %0, %3, %6; addc.cc.u32 %1, %4, %7; addc.u32 %2, %5, 0;"
          : "=&r"(second), "=&r"(third), "=r"(fourth)
          : "r"(sum.y), "r"(sum.z), "r"(sum.w), "r"((uint)term), "r"(soft_high(term)));
  return (uint4)(sum.x, second, third, fourth);
#else
  const ulong middle = soft_join(sum.z, sum.y) + term;
  return (uint4)(sum.x, (uint)middle, soft_high(middle), sum.w + (middle < term ? 1 : 0));
#endif
}

// a * b + c, for factors below 2^63, whose middle terms cannot carry.
uint4 soft_multiply_add_words(ulong a, ulong b, uint4 c) {
#ifdef __NVPTX__
  uint first, second, third, fourth;
  ulong middle;
  __asm__("mad.lo.cc.u32 %0, %5, %7, %9; madc.hi.cc.u32 %1, %5, %7, %10;"
          "madc.lo.cc.u32 %2, %6, %8, %11; madc.hi.u32 %3, %6, %8, %12;"
          "mul.wide.u32 %4, %5, %8; mad.wide.u32 %4, %6, %7, %4;"
          : "=&r"(first), "=&r"(second), "=&r"(third), "=&r"(fourth), "=&l"(middle)
          : "r"((uint)a), "r"(soft_high(a)), "r"((uint)b), "r"(soft_high(b)), "r"(c.x), "r"(c.y),
            "r"(c.z), "r"(c.w));
  return soft_add_above_first((uint4)(first, second, third, fourth), middle);
#else
  const ulong2 addend = (ulong2)(soft_join(c.y, c.x), soft_join(c.w, c.z));
  const ulong2 sum = soft_wide_sum(soft_wide_product(a, b), addend);
  return soft_words(sum.hi, sum.lo);
#endif
}
