// The collective functions of OpenCL C 2.0. A group of any size takes turns at a fixed scratch
// area. Each function ends with a barrier, so the next one may use the area at once.
#include "../builtins/linear_ids.cl"

typedef int Value;
#define Operation_of_Value add_of_Value
enum { Identity = 0 };

enum { RUN_LENGTH = 16, CLMEND_SCRATCH_SLOTS = RUN_LENGTH * RUN_LENGTH };

// What a fold gives each work-item.
enum { CLMEND_TOTAL, CLMEND_INCLUSIVE, CLMEND_EXCLUSIVE };

Value clmend_group_broadcast_Value(Value value, size_t x, size_t y, size_t z,
                                   __local ulong* scratch) {
  if ((get_local_id(0) == x) & (get_local_id(1) == y) & (get_local_id(2) == z))
    *(__local Value*)scratch = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = *(__local Value*)scratch;
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}

Value add_of_Value(Value first, Value second) { return first + second; }

// As with fmin and fmax, a NaN gives way to any number.
Value min_of_Value(Value first, Value second) {
  return second < first || isnan((float)first) ? second : first;
}

Value max_of_Value(Value first, Value second) {
  return second > first || isnan((float)first) ? second : first;
}

// Adds the slot before `next` to it, if the turn has that slot.
void carry_Operation_Value(__local Value* slots, uint next, uint count) {
  if (next < count)
    slots[next] = Operation_of_Value(slots[next - 1], slots[next]);
}

// The last slot of a run holds its total.
Value with_run_Operation_Value(Value total, __local const Value* slots, uint run, uint count) {
  return run < count ? Operation_of_Value(total, slots[min(run + RUN_LENGTH, count) - 1]) : total;
}

// In each turn, the first work-item of every run scans it in place. All then add up the runs'
// totals.
Value clmend_group_fold_Operation_Value(Value value, int result, __local ulong* scratch) {
  __local Value* slots = (__local Value*)scratch;
  const uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const uint self = get_local_linear_id();
  Value total = Identity;
  Value before = Identity;
  uint first = 0;
  do {
    const uint slot = self - first;
    const uint count = min(size - first, (uint)CLMEND_SCRATCH_SLOTS);
    const uint own_run = slot & -RUN_LENGTH;
    if (slot < count)
      slots[slot] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint end = slot == own_run && slot < count ? count : 0;
    REPEAT(step, 15)
      carry_Operation_Value(slots, slot + step + 1, end);
    barrier(CLK_LOCAL_MEM_FENCE);
    REPEAT(run, 16)
      before = own_run == run * RUN_LENGTH ? total : before,
      total = with_run_Operation_Value(total, slots, run * RUN_LENGTH, count);
    if (slot < count && slot != own_run)
      before = Operation_of_Value(before, slots[slot - 1]);
    barrier(CLK_LOCAL_MEM_FENCE);
    first += CLMEND_SCRATCH_SLOTS;
  } while (first < size);
  return result == CLMEND_TOTAL       ? total
         : result == CLMEND_EXCLUSIVE ? before
                                      : Operation_of_Value(before, value);
}
