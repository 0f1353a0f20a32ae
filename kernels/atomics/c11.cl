// The atomics of OpenCL C 2.0 on those of 1.1. With `is_ordered`, fences order the work-item's
// other accesses around the operation, as its own work-group sees them.
#include "../library.h"

#define Space __global
// Where a comparison's expected value is.
#define Home __private
typedef int Value;
// The integer type that holds a Value.
typedef int Bits;
// The builtins start with atomic_ for 32 bits, and with atom_ for 64.
#define Atomic_add atomic_add
#define Atomic_xchg atomic_xchg
#define Atomic_cmpxchg atomic_cmpxchg
#define Atomic_Operation atomic_add
#define as_Value as_int
#define as_Bits as_int

void fence_if(bool is_ordered) {
  if (is_ordered)
    mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

void clmend_atomic_init_Space_Value(volatile Space Value* object, Value value, bool is_ordered) {
  *object = value;
}

Value clmend_atomic_load_Space_Value(const volatile Space Value* object, bool is_ordered) {
  fence_if(is_ordered);
  const Bits old = Atomic_add((volatile Space Bits*)object, (Bits)0);
  fence_if(is_ordered);
  return as_Value(old);
}

Value clmend_atomic_exchange_Space_Value(volatile Space Value* object, Value value,
                                         bool is_ordered) {
  fence_if(is_ordered);
  const Bits old = Atomic_xchg((volatile Space Bits*)object, as_Bits(value));
  fence_if(is_ordered);
  return as_Value(old);
}

void clmend_atomic_store_Space_Value(volatile Space Value* object, Value value, bool is_ordered) {
  clmend_atomic_exchange_Space_Value(object, value, is_ordered);
}

bool clmend_atomic_flag_test_and_set_Space_Value(volatile Space Value* flag, bool is_ordered) {
  return clmend_atomic_exchange_Space_Value(flag, 1, is_ordered) != 0;
}

void clmend_atomic_flag_clear_Space_Value(volatile Space Value* flag, bool is_ordered) {
  clmend_atomic_exchange_Space_Value(flag, 0, is_ordered);
}

bool clmend_atomic_compare_exchange_Space_Value_Home(volatile Space Value* object,
                                                     Home Value* expected, Value value,
                                                     bool is_ordered) {
  const Bits wanted = as_Bits(*expected);
  fence_if(is_ordered);
  const Bits old = Atomic_cmpxchg((volatile Space Bits*)object, wanted, as_Bits(value));
  fence_if(is_ordered);
  if (old != wanted)
    *expected = as_Value(old);
  return old == wanted;
}

Value clmend_atomic_fetch_Operation_Space_Value(volatile Space Value* object, Value value,
                                                bool is_ordered) {
  fence_if(is_ordered);
  const Value old = Atomic_Operation(object, value);
  fence_if(is_ordered);
  return old;
}
