// The collective functions of OpenCL C 2.0. A group of any size takes turns at a fixed scratch
// area. Each function ends with a barrier, so the next one may use the area at once.

//: CLMEND_SCRATCH
#define CLMEND_RUN 16
#define CLMEND_SCRATCH (CLMEND_RUN * CLMEND_RUN)

//: CLMEND_DEFINE_BROADCAST
#define CLMEND_DEFINE_BROADCAST(type)                                                              \
  CLMEND_FUNCTION type clmend_broadcast_##type(type value, size_t x, size_t y, size_t z,           \
                                               __local ulong* scratch) {                           \
    if ((get_local_id(0) == x) & (get_local_id(1) == y) & (get_local_id(2) == z))                  \
      *(__local type*)scratch = value;                                                             \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    value = *(__local type*)scratch;                                                               \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    return value;                                                                                  \
  }

//: CLMEND_DEFINE_FOLD CLMEND_REDUCE CLMEND_SCAN_INCLUSIVE CLMEND_SCAN_EXCLUSIVE
#define CLMEND_REDUCE 0
#define CLMEND_SCAN_INCLUSIVE 1
#define CLMEND_SCAN_EXCLUSIVE 2
#define CLMEND_COMBINE_add(first, second) (first + second)
#define CLMEND_COMBINE_min(first, second) (second < first ? second : first)
#define CLMEND_COMBINE_max(first, second) (second > first ? second : first)

// In each turn, the first work-item of every run scans it in place. All then add up the runs'
// totals.
#define CLMEND_DEFINE_FOLD(operation, type, identity)                                              \
  CLMEND_FUNCTION type clmend_fold_##operation##_##type(type value, int result,                    \
                                                        __local ulong* scratch) {                  \
    __local type* slots = (__local type*)scratch;                                                  \
    const uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);                   \
    const uint self = clmend_local_linear_id();                                                    \
    type total = identity;                                                                         \
    type before = identity;                                                                        \
    uint first = 0;                                                                                \
    do {                                                                                           \
      const uint slot = self - first;                                                              \
      const uint count = min(size - first, (uint)CLMEND_SCRATCH);                                  \
      if (slot < count)                                                                            \
        slots[slot] = value;                                                                       \
      barrier(CLK_LOCAL_MEM_FENCE);                                                                \
      if (slot < count && slot % CLMEND_RUN == 0)                                                  \
        for (uint next = slot + 1; next < min(slot + CLMEND_RUN, count); ++next)                   \
          slots[next] = CLMEND_COMBINE_##operation(slots[next - 1], slots[next]);                  \
      barrier(CLK_LOCAL_MEM_FENCE);                                                                \
      for (uint run = 0; run < count; run += CLMEND_RUN) {                                         \
        if (slot - run < CLMEND_RUN && slot < count)                                               \
          before = slot == run ? total : CLMEND_COMBINE_##operation(total, slots[slot - 1]);       \
        const type part = slots[min(run + CLMEND_RUN, count) - 1];                                 \
        total = CLMEND_COMBINE_##operation(total, part);                                           \
      }                                                                                            \
      barrier(CLK_LOCAL_MEM_FENCE);                                                                \
      first += CLMEND_SCRATCH;                                                                     \
    } while (first < size);                                                                        \
    return result == CLMEND_REDUCE           ? total                                               \
           : result == CLMEND_SCAN_EXCLUSIVE ? before                                              \
                                             : CLMEND_COMBINE_##operation(before, value);          \
  }
