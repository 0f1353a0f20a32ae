// Access to a Value whose address is only known to be a multiple of sizeof(Part).
#include "../library.h"

#define Space __global
typedef uchar16 Value;
typedef uchar Part;
// Small lanes cross the test of the address packed in a Carrier. Unpacking them inside it would
// make each load wait for the one before.
typedef uint4 Carrier;
// For compound assignments.
typedef uchar Operand;
#define Assign +=

// A CPU's unaligned access is as fast as an aligned one. A GPU would split every access, so there
// the address is tested; `volatile` keeps the optimiser from merging the two paths again.
#if defined(__x86_64__) || defined(__aarch64__)
enum { TESTS_ADDRESSES = false };
#else
enum { TESTS_ADDRESSES = true };
#endif

typedef Value __attribute__((__aligned__(sizeof(Part)))) clmend_loose_Value_by_Part;

typedef union {
  Value whole;
  Carrier carried;
  Part parts[sizeof(Value) / sizeof(Part)];
} pieces_of_Value_by_Part;

// Through a mere cast the compiler would see the old alignment.
Space clmend_loose_Value_by_Part*
clmend_at_Space_Value_by_Part(Space const volatile void* address) {
  return (Space clmend_loose_Value_by_Part*)address;
}

RARE Carrier gather_Space_Value_by_Part(Space const void* address) {
  pieces_of_Value_by_Part pieces;
  for (uint index = 0; index < sizeof(Value) / sizeof(Part); ++index)
    pieces.parts[index] = ((Space const volatile Part*)address)[index];
  return pieces.carried;
}

Value clmend_load_Space_Value_by_Part(Space const void* address) {
  if (!TESTS_ADDRESSES)
    return *(Space const clmend_loose_Value_by_Part*)address;
  pieces_of_Value_by_Part pieces;
  pieces.carried = ((size_t)address & (__alignof__(Value) - 1)) == 0
                       ? *(Space const Carrier*)address
                       : gather_Space_Value_by_Part(address);
  return pieces.whole;
}

Value clmend_store_Space_Value_by_Part(Space void* address, Value value) {
  if (!TESTS_ADDRESSES) {
    *(Space clmend_loose_Value_by_Part*)address = value;
  } else if (((size_t)address & (__alignof__(Value) - 1)) == 0) {
    *(Space Value*)address = value;
  } else {
    pieces_of_Value_by_Part pieces;
    pieces.whole = value;
    for (uint index = 0; index < sizeof(Value) / sizeof(Part); ++index)
      ((Space volatile Part*)address)[index] = pieces.parts[index];
  }
  return value;
}

Value clmend_Verb_Operand_to_Space_Value_by_Part(Space void* address, Operand operand) {
  Value value = clmend_load_Space_Value_by_Part(address);
  value Assign operand;
  return clmend_store_Space_Value_by_Part(address, value);
}
