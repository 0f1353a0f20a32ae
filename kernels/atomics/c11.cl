// The atomics of OpenCL C 2.0 on those of 1.1. Where the Order is `fenced`, fences order the
// work-item's other accesses around the operation, as its own work-group sees them. Otherwise the
// code holds no fence at all, since a driver may take even a dead one for a barrier.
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
#define order_Order order_fenced
#define as_Value as_int
#define as_Bits as_int

void order_relaxed(void) {}
void order_fenced(void) { mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

void clmend_Order_init_Space_Value(volatile Space Value* object, Value value) { *object = value; }

Value clmend_Order_load_Space_Value(const volatile Space Value* object) {
  order_Order();
  const Bits old = Atomic_add((volatile Space Bits*)object, (Bits)0);
  order_Order();
  return as_Value(old);
}

Value clmend_Order_exchange_Space_Value(volatile Space Value* object, Value value) {
  order_Order();
  const Bits old = Atomic_xchg((volatile Space Bits*)object, as_Bits(value));
  order_Order();
  return as_Value(old);
}

void clmend_Order_store_Space_Value(volatile Space Value* object, Value value) {
  clmend_Order_exchange_Space_Value(object, value);
}

bool clmend_Order_flag_test_and_set_Space_Value(volatile Space Value* flag) {
  return clmend_Order_exchange_Space_Value(flag, 1) != 0;
}

void clmend_Order_flag_clear_Space_Value(volatile Space Value* flag) {
  clmend_Order_exchange_Space_Value(flag, 0);
}

bool clmend_Order_compare_exchange_Space_Value_Home(volatile Space Value* object,
                                                    Home Value* expected, Value value) {
  const Bits wanted = as_Bits(*expected);
  order_Order();
  const Bits old = Atomic_cmpxchg((volatile Space Bits*)object, wanted, as_Bits(value));
  order_Order();
  if (old != wanted)
    *expected = as_Value(old);
  return old == wanted;
}

Value clmend_Order_fetch_Operation_Space_Value(volatile Space Value* object, Value value) {
  order_Order();
  const Value old = Atomic_Operation(object, value);
  order_Order();
  return old;
}
