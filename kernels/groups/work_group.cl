// The collective functions of OpenCL C 2.0. A group of any size takes turns at a fixed scratch
// area. Each function ends with a barrier, so the next one may use the area at once.
#include "../builtins/linear_ids.cl"

typedef int Value;
#define Operation_Value add_Value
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

Value add_Value(Value first, Value second) { return first + second; }
Value min_Value(Value first, Value second) { return second < first ? second : first; }
Value max_Value(Value first, Value second) { return second > first ? second : first; }

// In each turn, the first work-item of every run scans it in place. All then add up the runs'
// totals.
Value clmend_group_Operation_Value(Value value, int result, __local ulong* scratch) {
  __local Value* slots = (__local Value*)scratch;
  const uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const uint self = get_local_linear_id();
  Value total = Identity;
  Value before = Identity;
  uint first = 0;
  do {
    const uint slot = self - first;
    const uint count = min(size - first, (uint)CLMEND_SCRATCH_SLOTS);
    if (slot < count)
      slots[slot] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (slot < count && slot % RUN_LENGTH == 0)
      for (uint next = slot + 1; next < min(slot + RUN_LENGTH, count); ++next)
        slots[next] = Operation_Value(slots[next - 1], slots[next]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint run = 0; run < count; run += RUN_LENGTH) {
      if (slot - run < RUN_LENGTH && slot < count)
        before = slot == run ? total : Operation_Value(total, slots[slot - 1]);
      total = Operation_Value(total, slots[min(run + RUN_LENGTH, count) - 1]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    first += CLMEND_SCRATCH_SLOTS;
  } while (first < size);
  return result == CLMEND_TOTAL       ? total
         : result == CLMEND_EXCLUSIVE ? before
                                      : Operation_Value(before, value);
}
