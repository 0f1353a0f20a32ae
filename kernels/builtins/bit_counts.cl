// The bit counts of OpenCL C 1.2 and 2.0.
#include "../library.h"

typedef uint Unsigned EACH(uchar ushort uint ulong);
typedef int Signed EACH(char short int long);

ELEMENTWISE Unsigned clmend_popcount(Unsigned value) {
  value -= value >> 1 & (Unsigned)0x5555555555555555UL;
  value = (value & (Unsigned)0x3333333333333333UL) + (value >> 2 & (Unsigned)0x3333333333333333UL);
  value = (value + (value >> 4)) & (Unsigned)0x0F0F0F0F0F0F0F0FUL;
  value *= (Unsigned)0x0101010101010101UL;
  return value >> (int)(8 * sizeof value - 8);
}

ELEMENTWISE Signed clmend_popcount(Signed value) { return clmend_popcount((Unsigned)value); }

ELEMENTWISE Unsigned clmend_ctz(Unsigned value) {
  const Unsigned below = ~value & (value - 1);
  return (Unsigned)(8 * sizeof value) - clz(below);
}

ELEMENTWISE Signed clmend_ctz(Signed value) { return clmend_ctz((Unsigned)value); }
