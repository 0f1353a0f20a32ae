// Access to a Value whose address is only known to be a multiple of sizeof(Part).
#include "../library.h"
#pragma once

#define Space __global
// Nothing, or volatile.
#define Access
typedef uchar16 Value;
typedef uchar Part;
enum { Count = sizeof(Value) / sizeof(Part) };
// Small lanes cross the test of the address packed in a Carrier. Unpacking them inside it would
// make each load wait for the one before.
typedef uint4 Carrier;
// For a change to the lanes that Select picks, if it is not empty.
#define Select .lo
typedef uchar8 Result;
typedef uchar8 Operand;
#define Assign +=
#define Prefix
#define Suffix ++

// A CPU's unaligned access is as fast as an aligned one. A GPU would split every access, so there
// the address is tested; `volatile` keeps the optimiser from merging the two paths again.
#if defined(__x86_64__) || defined(__aarch64__)
enum { TESTS_ADDRESSES = false };
#else
enum { TESTS_ADDRESSES = true };
#endif

// A load that no branch guards overlaps with its neighbours. It is from the aligned address below
// the wanted one, which is outside the object, so this takes a machine that is known not to mind.
#ifdef __NVPTX__
enum { READS_FIRST = true };
#else
enum { READS_FIRST = false };
#endif

// The user's access may have been through a union, or a type that may alias.
typedef Value __attribute__((__aligned__(sizeof(Part)), __may_alias__)) any_Value_by_Part;
typedef Carrier __attribute__((__may_alias__)) aliasing_Carrier;
typedef Part __attribute__((__may_alias__)) part_of_Value_by_Part;

typedef union {
  Value whole;
  Carrier carried;
  Part parts[Count];
} pieces_of_Value_by_Part;

// Through a mere cast the compiler would see the old alignment.
Space Access any_Value_by_Part*
clmend_place_Access_Space_Value_by_Part(Space const volatile void* address) {
  return (Space Access any_Value_by_Part*)address;
}

RARE Carrier collect_Space_Value_by_Part(Space const volatile void* address) {
  // Mesa would turn the read of a member's first part back into one of the whole, if it could see
  // that the address is the member's.
  const size_t disguised = ((size_t)address & ~(size_t)7) + ((size_t)address & 7);
  Space const volatile part_of_Value_by_Part* parts =
      (Space const volatile part_of_Value_by_Part*)disguised;
  pieces_of_Value_by_Part pieces;
  REPEAT(index, Count)
    pieces.parts[index] = parts[index];
  return pieces.carried;
}

Value clmend_read_Access_Space_Value_by_Part(Space const Access void* address) {
  if (!TESTS_ADDRESSES)
    return *(Space const Access any_Value_by_Part*)address;
  const size_t excess = (size_t)address & (__alignof__(Value) - 1);
  pieces_of_Value_by_Part pieces;
  if (READS_FIRST ? true : excess == 0)
    pieces.carried =
        *(Space const Access aliasing_Carrier*)((Space const Access char*)address - excess);
  if (excess != 0)
    pieces.carried = collect_Space_Value_by_Part(address);
  return pieces.whole;
}

Value clmend_write_Access_Space_Value_by_Part(Space Access void* address, Value value) {
  pieces_of_Value_by_Part pieces;
  pieces.whole = value;
  if (!TESTS_ADDRESSES) {
    *(Space Access any_Value_by_Part*)address = value;
  } else if (((size_t)address & (__alignof__(Value) - 1)) == 0) {
    *(Space Access aliasing_Carrier*)address = pieces.carried;
  } else {
    Space volatile part_of_Value_by_Part* parts = (Space volatile part_of_Value_by_Part*)address;
    REPEAT(index, Count)
      parts[index] = pieces.parts[index];
  }
  return value;
}

Result clmend_Verb_Operand_to_Lanes_Access_Space_Value_by_Part(Space Access void* address,
                                                               Operand operand) {
  Value value = clmend_read_Access_Space_Value_by_Part(address);
  const Result result = value Select Assign operand;
  clmend_write_Access_Space_Value_by_Part(address, value);
  return result;
}

// Compilers round `x += a * b` once, but only while it is one expression.
Result clmend_Verb_Operand_product_to_Lanes_Access_Space_Value_by_Part(Space Access void* address,
                                                                       Operand left,
                                                                       Operand right) {
  Value value = clmend_read_Access_Space_Value_by_Part(address);
  const Result result = value Select Assign left * right;
  clmend_write_Access_Space_Value_by_Part(address, value);
  return result;
}

Result clmend_Step_Lanes_Access_Space_Value_by_Part(Space Access void* address) {
  Value value = clmend_read_Access_Space_Value_by_Part(address);
  const Result result = Prefix value Select Suffix;
  clmend_write_Access_Space_Value_by_Part(address, value);
  return result;
}
