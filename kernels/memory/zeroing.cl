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
  const uint parts = size / sizeof(Part);
  for (uint at = rank; at < parts; at += items)
    ((__local aliasing_Part*)memory)[at] = 0;
  for (uint at = parts * sizeof(Part) + rank; at < size; at += items)
    ((__local uchar*)memory)[at] = 0;
}
