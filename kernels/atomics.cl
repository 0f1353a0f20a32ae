// The atomics of OpenCL C 2.0 on those of 1.1. With `ordered`, fences order the work-item's other
// accesses around the operation, as its own work-group sees them.

//: CLMEND_DEFINE_ATOMIC CLMEND_DEFINE_FETCH
#define CLMEND_FENCE(ordered)                                                                      \
  if (ordered)                                                                                     \
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define CLMEND_ORDERED(ordered, type, operation)                                                   \
  CLMEND_FENCE(ordered);                                                                           \
  const type old = operation;                                                                      \
  CLMEND_FENCE(ordered);

// `bits` is the integer type that holds a `type`; `prefix` is atomic_ for 32 bits and atom_ for 64.
#define CLMEND_DEFINE_ATOMIC(space, type, bits, prefix)                                            \
  CLMEND_OVERLOAD void clmend_atomic_init(volatile space type* object, type value, bool ordered) { \
    *object = value;                                                                               \
  }                                                                                                \
  CLMEND_OVERLOAD type clmend_atomic_load(const volatile space type* object, bool ordered) {       \
    CLMEND_ORDERED(ordered, bits, prefix##add((volatile space bits*)object, (bits)0))              \
    return as_##type(old);                                                                         \
  }                                                                                                \
  CLMEND_OVERLOAD type clmend_atomic_exchange(volatile space type* object, type value,             \
                                              bool ordered) {                                      \
    CLMEND_ORDERED(ordered, bits, prefix##xchg((volatile space bits*)object, as_##bits(value)))    \
    return as_##type(old);                                                                         \
  }                                                                                                \
  CLMEND_OVERLOAD void clmend_atomic_store(volatile space type* object, type value,                \
                                           bool ordered) {                                         \
    clmend_atomic_exchange(object, value, ordered);                                                \
  }                                                                                                \
  CLMEND_OVERLOAD bool clmend_atomic_flag_test_and_set(volatile space type* flag, bool ordered) {  \
    return clmend_atomic_exchange(flag, (type)1, ordered) != 0;                                    \
  }                                                                                                \
  CLMEND_OVERLOAD void clmend_atomic_flag_clear(volatile space type* flag, bool ordered) {         \
    clmend_atomic_exchange(flag, (type)0, ordered);                                                \
  }                                                                                                \
  CLMEND_DEFINE_COMPARE(space, __private, type, bits, prefix)                                      \
  CLMEND_DEFINE_COMPARE(space, __local, type, bits, prefix)                                        \
  CLMEND_DEFINE_COMPARE(space, __global, type, bits, prefix)

#define CLMEND_DEFINE_COMPARE(space, other_space, type, bits, prefix)                              \
  CLMEND_OVERLOAD bool clmend_atomic_compare_exchange(                                             \
      volatile space type* object, other_space type* expected, type value, bool ordered) {         \
    const bits wanted = as_##bits(*expected);                                                      \
    CLMEND_ORDERED(ordered, bits,                                                                  \
                   prefix##cmpxchg((volatile space bits*)object, wanted, as_##bits(value)))        \
    if (old != wanted)                                                                             \
      *expected = as_##type(old);                                                                  \
    return old == wanted;                                                                          \
  }

#define CLMEND_DEFINE_FETCH(space, type, prefix, operation)                                        \
  CLMEND_OVERLOAD type clmend_atomic_fetch_##operation(volatile space type* object, type value,    \
                                                       bool ordered) {                             \
    CLMEND_ORDERED(ordered, type, prefix##operation(object, value))                                \
    return old;                                                                                    \
  }
