// What the reductions and scans of work-groups and of sub-groups share.
#include "../library.h"
#pragma once

typedef int Value;
// Holds a product of two without overflow that is undefined.
typedef uint Wrapping;
#define Operation_of_Value add_of_Value
enum { Identity = 0 };

enum { RUN_LENGTH = 16, CLMEND_SCRATCH_SLOTS = RUN_LENGTH * RUN_LENGTH };

// What a fold gives each work-item.
enum { CLMEND_TOTAL, CLMEND_INCLUSIVE, CLMEND_EXCLUSIVE };

// NVIDIA's get_local_linear_id is called anew in every turn of a loop, unlike these.
uint id_in_group(void) {
  const uint row = (uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1);
  return row * (uint)get_local_size(0) + (uint)get_local_id(0);
}

uint group_size(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

Value add_of_Value(Value first, Value second) { return first + second; }

Value mul_of_Value(Value first, Value second) { return (Wrapping)first * (Wrapping)second; }

Value and_of_Value(Value first, Value second) { return first & second; }

Value or_of_Value(Value first, Value second) { return first | second; }

Value xor_of_Value(Value first, Value second) { return first ^ second; }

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
