// Stands in for an initialiser, under the quirk initialiser-crashes.
#include "../library.h"

void clmend_zero(__private uchar* bytes, uint size) {
  for (uint index = 0; index < size; ++index)
    bytes[index] = 0;
}
