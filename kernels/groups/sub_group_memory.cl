// Sub-groups that exchange through local memory, for which the whole work-group meets. It takes
// turns at the scratch area, and each function ends with a barrier, as the work-group's do.
#include "sub_group_ballots.cl"
#pragma once

// The unsigned integer of a value's size.
typedef uint Bits;
// No sub-group of the program is wider; and the words of its ballot.
enum { Widest = 32 };
enum { Words = 1 };
// False if the area has a slot for each work-item. `Memory` tells the two forms apart.
enum { Turns = true };

Bits Memory_pass_Bits(Bits bits, uint lane, uint width, __local ulong* scratch) {
  __local Bits* slots = (__local Bits*)scratch;
  const uint self = id_in_group();
  // What lies past the end of a short sub-group is undefined, but must not be read.
  const uint source = min((self & -width) | (lane & (width - 1)), group_size() - 1);
  uint first = 0;
  do {
    const bool has_turn = !Turns || self - first < CLMEND_SCRATCH_SLOTS;
    if (has_turn)
      slots[self - first] = bits;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_turn)
      bits = slots[source - first];
    barrier(CLK_LOCAL_MEM_FENCE);
    first += CLMEND_SCRATCH_SLOTS;
  } while (Turns && first < group_size());
  return bits;
}

void memory_scan_Operation_Value_Widest(__local Value* slots, uint count) {
  REPEAT(step, Widest)
    carry_Operation_Value(slots, step + 1, count);
}

// The first work-item of each sub-group scans it in place. It goes on past the end of a short one,
// which spoils nothing that is read, and saves a test in each step.
Value Memory_fold_Operation_Value_Widest(Value value, int result, uint width,
                                         __local ulong* scratch) {
  __local Value* slots = (__local Value*)scratch;
  const uint self = id_in_group();
  const uint lane = self & (width - 1);
  const uint count = clmend_get_sub_group_size(width);
  uint first = 0;
  do {
    const uint slot = self - first;
    const bool has_turn = !Turns || slot < CLMEND_SCRATCH_SLOTS;
    if (has_turn)
      slots[slot] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_turn && lane == 0)
      memory_scan_Operation_Value_Widest(slots + slot, width);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_turn)
      value = result == CLMEND_TOTAL       ? slots[slot - lane + count - 1]
              : result == CLMEND_INCLUSIVE ? slots[slot]
              : lane > 0                   ? slots[slot - 1]
                                           : (Value)Identity;
    barrier(CLK_LOCAL_MEM_FENCE);
    first += CLMEND_SCRATCH_SLOTS;
  } while (Turns && first < group_size());
  return value;
}

#define Memory_fold_or_uint_Widest Memory_fold_Operation_Value_Widest

uint Memory_word_Widest(int is_true, uint word, uint width, __local ulong* scratch) {
  const uint lane = clmend_get_sub_group_local_id(width);
  return Memory_fold_or_uint_Widest(is_true && lane / 32 == word ? 1u << (lane & 31) : 0,
                                    CLMEND_TOTAL, width, scratch);
}

uint4 Memory_ballot_Widest(int is_true, uint width, __local ulong* scratch) {
  uint4 bits = 0;
  REPEAT(word, Words)
    ((__private uint*)&bits)[word] = Memory_word_Widest(is_true, word, width, scratch);
  return bits;
}
