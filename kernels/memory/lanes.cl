// A subscript of a vector that has no address.
#include "../library.h"

typedef float4 Vector;
typedef float Element;

Element clmend_lane_of_Vector(Vector vector, int index) {
  const Vector lanes = vector;
  return ((__private const Element*)&lanes)[index];
}
