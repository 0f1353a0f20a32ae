// The functions on a ballot, which has a bit for each work-item of a sub-group.
#include "../builtins/bit_counts.cl"
#include "sub_group_ids.cl"
#pragma once

uint word_below(int count) { return count >= 32 ? ~0u : (1u << max(count, 0)) - 1; }

uint4 ballot_below(int lane) {
  return (uint4)(word_below(lane), word_below(lane - 32), word_below(lane - 64),
                 word_below(lane - 96));
}

uint ballot_count(uint4 bits) {
  return popcount(bits.x) + popcount(bits.y) + popcount(bits.z) + popcount(bits.w);
}

uint4 clmend_get_sub_group_lt_mask(uint width) {
  return ballot_below(clmend_get_sub_group_local_id(width));
}

uint4 clmend_get_sub_group_le_mask(uint width) {
  return ballot_below(clmend_get_sub_group_local_id(width) + 1);
}

uint4 clmend_get_sub_group_eq_mask(uint width) {
  return clmend_get_sub_group_le_mask(width) ^ clmend_get_sub_group_lt_mask(width);
}

uint4 clmend_get_sub_group_gt_mask(uint width) {
  return ballot_below(width) ^ clmend_get_sub_group_le_mask(width);
}

uint4 clmend_get_sub_group_ge_mask(uint width) {
  return ballot_below(width) ^ clmend_get_sub_group_lt_mask(width);
}

int clmend_sub_group_ballot_bit_extract(uint4 bits, uint lane, uint width) {
  const uint word = lane < 32 ? bits.x : lane < 64 ? bits.y : lane < 96 ? bits.z : bits.w;
  return (word >> (lane & 31)) & 1;
}

int clmend_sub_group_inverse_ballot(uint4 bits, uint width) {
  return clmend_sub_group_ballot_bit_extract(bits, clmend_get_sub_group_local_id(width), width);
}

uint clmend_sub_group_ballot_bit_count(uint4 bits, uint width) {
  return ballot_count(bits & ballot_below(width));
}

uint clmend_sub_group_ballot_inclusive_scan(uint4 bits, uint width) {
  return ballot_count(bits & clmend_get_sub_group_le_mask(width));
}

uint clmend_sub_group_ballot_exclusive_scan(uint4 bits, uint width) {
  return ballot_count(bits & clmend_get_sub_group_lt_mask(width));
}

uint clmend_sub_group_ballot_find_msb(uint4 bits, uint width) {
  bits &= ballot_below(width);
  return bits.w   ? 127 - clz(bits.w)
         : bits.z ? 95 - clz(bits.z)
         : bits.y ? 63 - clz(bits.y)
                  : 31 - clz(bits.x);
}

uint clmend_sub_group_ballot_find_lsb(uint4 bits, uint width) {
  const uint word = bits.x ? bits.x : bits.y ? bits.y : bits.z ? bits.z : bits.w;
  return (bits.x ? 31 : bits.y ? 63 : bits.z ? 95 : 127) - clz(word & -word);
}
