// A private object as Count chunks, for a driver that cannot fill or copy it whole.
#include "../library.h"

typedef uint4 Chunk;
// The object's address is a multiple of its size.
typedef uint Part;
enum { Count = 2 };

typedef Chunk __attribute__((__aligned__(sizeof(Part)), __may_alias__)) chunk_of_Chunk_by_Part;

void clmend_zero_Count_Chunk_by_Part(__private const volatile void* object) {
  __private chunk_of_Chunk_by_Part* chunks = (__private chunk_of_Chunk_by_Part*)object;
  REPEAT(index, Count)
    chunks[index] = 0;
}

void clmend_copy_Count_Chunk_by_Part(__private const volatile void* to,
                                     __private const volatile void* from) {
  __private chunk_of_Chunk_by_Part* copies = (__private chunk_of_Chunk_by_Part*)to;
  __private const chunk_of_Chunk_by_Part* chunks = (__private const chunk_of_Chunk_by_Part*)from;
  REPEAT(index, Count)
    copies[index] = chunks[index];
}
