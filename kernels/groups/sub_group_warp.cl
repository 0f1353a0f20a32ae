// Sub-groups that are parts of a warp, in PTX. Only the sub-group meets, and needs no memory.
#include "sub_group_memory.cl"
#pragma once

uint warp_start(uint width) { return id_in_group() & 31 & -width; }

// Nobody waits for the threads that a short sub-group lacks, so for a whole warp it is a constant.
uint warp_members(uint width) { return (~0u >> (32 - width)) << warp_start(width); }

// From that lane of the sub-group, or from the one that is so far below.
uint warp_shuffle(uint word, bool is_relative, uint lane, uint width) {
  const uint segments = (32 - width) << 8;
  if (is_relative)
    __asm__ __volatile__("shfl.sync.up.b32 %0, %1, %2, %3, %4;"
                         : "=r"(word)
                         : "r"(word), "r"(lane), "r"(segments), "r"(warp_members(width)));
  else
    __asm__ __volatile__("shfl.sync.idx.b32 %0, %1, %2, %3, %4;"
                         : "=r"(word)
                         : "r"(word), "r"(lane), "r"(segments | 31), "r"(warp_members(width)));
  return word;
}

Bits warp_shuffle_Bits(Bits bits, bool is_relative, uint lane, uint width) {
  ulong moved = warp_shuffle(bits, is_relative, lane, width);
  if (sizeof(Bits) > 4)
    moved |= (ulong)warp_shuffle((ulong)bits >> 32, is_relative, lane, width) << 32;
  return moved;
}

Bits warp_pass_Bits(Bits bits, uint lane, uint width, __local ulong* scratch) {
  return warp_shuffle_Bits(bits, false, lane, width);
}

void clmend_warp_barrier(cl_mem_fence_flags flags, uint width) {
  __asm__ __volatile__("bar.warp.sync %0;" : : "r"(warp_members(width)) : "memory");
}

uint4 warp_ballot(int is_true, uint width) {
  uint bits;
  __asm__ __volatile__("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                       : "=r"(bits)
                       : "r"(is_true), "r"(warp_members(width)));
  return (uint4)((bits & warp_members(width)) >> warp_start(width), 0, 0, 0);
}

uint4 warp_ballot_Widest(int is_true, uint width, __local ulong* scratch) {
  return warp_ballot(is_true, width);
}

int clmend_any_in_warp(int is_true, uint width) { return warp_ballot(is_true, width).x != 0; }

#define as_Value as_int
#define as_Bits as_uint

Value warp_move_Value(Value value, bool is_relative, uint lane, uint width) {
  return as_Value(warp_shuffle_Bits(as_Bits(value), is_relative, lane, width));
}

// The assembler makes this the predicate of the instruction that gave `changed`. Left to choose
// for itself, the compiler spends another instruction on an integer sum.
Value warp_choose_Value(int changes, Value changed, Value value) {
  if (sizeof(Value) != sizeof(uint))
    return changes ? changed : value;
  uint word;
  __asm__("{ .reg .pred p; setp.ne.s32 p, %1, 0; selp.b32 %0, %2, %3, p; }"
          : "=r"(word)
          : "r"(changes), "r"((uint)as_Bits(changed)), "r"((uint)as_Bits(value)));
  return as_Value((Bits)word);
}

// Each run of that length has its total, and joins the one beside it. That one's first lane is
// there if any is.
Value warp_pair_Operation_Value(Value value, uint length, uint width) {
  if (length >= width)
    return value;
  const uint beside = (clmend_get_sub_group_local_id(width) ^ length) & -length;
  const Value other = warp_move_Value(value, false, beside, width);
  return warp_choose_Value(beside < clmend_get_sub_group_size(width),
                           Operation_of_Value(value, other), value);
}

Value warp_carry_Operation_Value(Value value, uint distance, uint width) {
  if (distance >= width)
    return value;
  const Value below = warp_move_Value(value, true, distance, width);
  return clmend_get_sub_group_local_id(width) >= distance ? Operation_of_Value(below, value)
                                                          : value;
}

Value warp_fold_Operation_Value_Widest(Value value, int result, uint width,
                                       __local ulong* scratch) {
  REPEAT(step, 5)
    value = result == CLMEND_TOTAL ? warp_pair_Operation_Value(value, 1u << step, width)
                                   : warp_carry_Operation_Value(value, 1u << step, width);
  if (result != CLMEND_EXCLUSIVE)
    return value;
  value = warp_move_Value(value, true, 1, width);
  return clmend_get_sub_group_local_id(width) > 0 ? value : (Value)Identity;
}
