// The collective functions of OpenCL C 2.0. A group of any size takes turns at a fixed scratch
// area. Each function ends with a barrier, so the next one may use the area at once.
#include "folds.cl"

Value clmend_group_broadcast_Value(Value value, size_t x, size_t y, size_t z,
                                   __local ulong* scratch) {
  if ((get_local_id(0) == x) & (get_local_id(1) == y) & (get_local_id(2) == z))
    *(__local Value*)scratch = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = *(__local Value*)scratch;
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}

int clmend_any_in_group(int is_true, __local ulong* scratch) {
  __local int* answer = (__local int*)scratch;
  if (id_in_group() == 0)
    *answer = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (is_true)
    *answer = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  is_true = *answer;
  barrier(CLK_LOCAL_MEM_FENCE);
  return is_true;
}

// The last slot of a run holds its total.
Value with_run_Operation_Value(Value total, __local const Value* slots, uint run, uint count) {
  return run < count ? Operation_of_Value(total, slots[min(run + RUN_LENGTH, count) - 1]) : total;
}

// In each turn, the first work-item of every run scans it in place. All then add up the runs'
// totals.
Value clmend_group_fold_Operation_Value(Value value, int result, __local ulong* scratch) {
  __local Value* slots = (__local Value*)scratch;
  const uint size = group_size();
  const uint self = id_in_group();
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
