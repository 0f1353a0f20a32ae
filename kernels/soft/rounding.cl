// The rounding modes of conversions. Callers pass constants, so the other modes fold away.
#include "../library.h"
#pragma once

enum { CLMEND_RTE, CLMEND_RTZ, CLMEND_RTP, CLMEND_RTN };

bool soft_rounds_outwards(int mode, bool negative) {
  return mode == (negative ? CLMEND_RTN : CLMEND_RTP);
}

// Whether a magnitude past the largest finite one becomes infinite.
bool soft_overflows(int mode, bool negative) {
  return mode == CLMEND_RTE || soft_rounds_outwards(mode, negative);
}

// Drops 1 to 63 bits of a magnitude below 2^63.
ulong soft_round_off(ulong magnitude, int count, int mode, bool negative) {
  const ulong dropped = (1UL << count) - 1;
  const ulong bias = mode == CLMEND_RTE                     ? dropped / 2 + (magnitude >> count & 1)
                     : soft_rounds_outwards(mode, negative) ? dropped
                                                            : 0;
  return (magnitude + bias) >> count;
}

// Drops 0 to 63 bits, and sets the lowest if any was set. That bit is "sticky": a later rounding,
// at least two bits further up, gives what it would have given for the exact value.
ulong soft_round_to_odd(ulong magnitude, int count) {
  const ulong kept = magnitude >> count;
  return kept << count == magnitude ? kept : kept | 1;
}
