// Local memory that a whole group sets to zero.
#include "../library.h"

// The memory's address is a multiple of its size.
typedef uint Part;

typedef Part __attribute__((__may_alias__)) aliasing_Part;

// Each byte has one writer. A barrier must follow.
void clmend_zero_local_by_Part(__local const volatile void* memory, uint size) {
  const uint rank =
      (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  const uint items = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const uint whole = size - size % sizeof(Part);
  // The address is a number because of the quirk strideless-struct-casts.
  for (uint at = rank * sizeof(Part); at < whole; at += items * sizeof(Part))
    *(__local aliasing_Part*)((size_t)memory + at) = 0;
  for (uint at = whole + rank; at < size; at += items)
    *(__local uchar*)((size_t)memory + at) = 0;
}
