// The collective functions of sub-groups, on the exchanges of either tier. A work-item that is not
// `active` takes part in the exchange, but not in the result.
#include "sub_group_warp.cl"

typedef int Element;
#define Tier_pass_Bits Memory_pass_Bits
#define Tier_ballot_Widest Memory_ballot_Widest
#define Tier_fold_Operation_Value_Widest Memory_fold_Operation_Value_Widest
#define as_Element as_int
enum { Lanes = 1 };

// A cluster is folded as a narrower sub-group is.
Value clmend_Tier_fold_Operation_Value_Widest(Value value, uint width, int result, int active,
                                              __local ulong* scratch) {
  return Tier_fold_Operation_Value_Widest(active ? value : (Value)Identity, result, width, scratch);
}

uint4 clmend_Tier_ballot_Widest(int is_true, int active, uint width, __local ulong* scratch) {
  return Tier_ballot_Widest(active && is_true, width, scratch);
}

int clmend_Tier_any_Widest(int is_true, int active, uint width, __local ulong* scratch) {
  const uint4 bits = clmend_Tier_ballot_Widest(is_true, active, width, scratch);
  return (bits.x | bits.y | bits.z | bits.w) != 0;
}

int clmend_Tier_all_Widest(int is_true, int active, uint width, __local ulong* scratch) {
  return !clmend_Tier_any_Widest(!is_true, active, width, scratch);
}

uint first_Tier_Widest(int active, uint width, __local ulong* scratch) {
  return clmend_sub_group_ballot_find_lsb(Tier_ballot_Widest(active, width, scratch), width);
}

int clmend_Tier_elect_Widest(int active, uint width, __local ulong* scratch) {
  return first_Tier_Widest(active, width, scratch) == clmend_get_sub_group_local_id(width);
}

Value clmend_Tier_shuffle_Value(Value value, uint lane, int active, uint width,
                                __local ulong* scratch) {
  __private Element* elements = (__private Element*)&value;
  REPEAT(index, Lanes)
    elements[index] = as_Element(Tier_pass_Bits(as_Bits(elements[index]), lane, width, scratch));
  return value;
}

Value clmend_Tier_shuffle_xor_Value(Value value, uint mask, int active, uint width,
                                    __local ulong* scratch) {
  const uint lane = clmend_get_sub_group_local_id(width);
  return clmend_Tier_shuffle_Value(value, lane ^ mask, active, width, scratch);
}

// It wraps around, and so is a rotation too.
Value clmend_Tier_shuffle_down_Value(Value value, uint distance, int active, uint width,
                                     __local ulong* scratch) {
  const uint lane = clmend_get_sub_group_local_id(width);
  return clmend_Tier_shuffle_Value(value, lane + distance, active, width, scratch);
}

Value clmend_Tier_shuffle_up_Value(Value value, uint distance, int active, uint width,
                                   __local ulong* scratch) {
  return clmend_Tier_shuffle_down_Value(value, -distance, active, width, scratch);
}

Value clmend_Tier_clustered_rotate_Value(Value value, uint distance, uint cluster, int active,
                                         uint width, __local ulong* scratch) {
  return clmend_Tier_shuffle_down_Value(value, distance, active, cluster, scratch);
}

Value clmend_Tier_shift_down_Value(Value current, Value next, uint distance, int active, uint width,
                                   __local ulong* scratch) {
  current = clmend_Tier_shuffle_down_Value(current, distance, active, width, scratch);
  next = clmend_Tier_shuffle_down_Value(next, distance, active, width, scratch);
  return clmend_get_sub_group_local_id(width) + distance < width ? current : next;
}

Value clmend_Tier_shift_up_Value(Value previous, Value current, uint distance, int active,
                                 uint width, __local ulong* scratch) {
  return clmend_Tier_shift_down_Value(previous, current, width - distance, active, width, scratch);
}

Value clmend_Tier_first_Value_Widest(Value value, int active, uint width, __local ulong* scratch) {
  const uint lane = first_Tier_Widest(active, width, scratch);
  return clmend_Tier_shuffle_Value(value, lane, active, width, scratch);
}

int clmend_Tier_all_equal_Value_Widest(Value value, int active, uint width,
                                       __local ulong* scratch) {
  const Value first = clmend_Tier_first_Value_Widest(value, active, width, scratch);
  return clmend_Tier_all_Widest(value == first, active, width, scratch);
}
