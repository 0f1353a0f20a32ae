// Vectors where a compiler takes none.
#include "../library.h"

typedef float4 Vector;
typedef float Element;

// A call is no constant.
Vector clmend_same_Vector(Vector vector) { return vector; }

// A subscript of a vector that has no address.
Element clmend_lane_of_Vector(Vector vector, int index) {
  const Vector lanes = vector;
  return ((__private const Element*)&lanes)[index];
}
