// printf, as records in a log that the runtime prints. The log's first word counts the words that
// were asked for. A record is a format's number plus one, then a word for each lane of each value.
#include "../library.h"

typedef int Value;
typedef int Element;
enum { Lanes = 1 };

enum { LOG_WORDS = 1 << 17 };

// Null if there is no room. A 0 then ends the log.
__global ulong* clmend_start_record(__global ulong* log, uint format, uint words) {
  volatile __global uint* used = (volatile __global uint*)log;
  const uint first = *used < LOG_WORDS ? atomic_add(used, words) : LOG_WORDS;
  const bool fits = first + words <= LOG_WORDS;
  if (first < LOG_WORDS)
    log[first + 1] = fits ? format + 1 : 0;
  return fits ? log + first + 2 : 0;
}

__global ulong* clmend_record_integer_Value(__global ulong* next, Value value) {
  if (!next)
    return 0;
  REPEAT(lane, Lanes)
    next[lane] = ((__private Element*)&value)[lane];
  return next + Lanes;
}

// The high half makes the word a NaN, and so tells it from a double.
__global ulong* clmend_record_float_Value(__global ulong* next, Value value) {
  if (!next)
    return 0;
  REPEAT(lane, Lanes)
    next[lane] = upsample(UINT_MAX, as_uint((float)((__private Element*)&value)[lane]));
  return next + Lanes;
}

__global ulong* clmend_record_double_Value(__global ulong* next, Value value) {
  if (!next)
    return 0;
  REPEAT(lane, Lanes)
    next[lane] = ((__private ulong*)&value)[lane];
  return next + Lanes;
}
