// Builtins on an address that is only known to be a multiple of sizeof(Part).
#include "unaligned.cl"

// For vloadn, vstoren and their kin, each step of the offset is Stride parts, of which the call
// moves Touched.
#define Load vload16
#define Store vstore16
typedef uchar Element;
typedef uchar16 Vector;
enum { Alignment = 1, Stride = 16, Touched = 16 };
// For copies: where they come from, and which side is strided.
#define Source __local
enum { Gathers = false };
// For a maths function with a second result.
#define Maths(...) ((void)(&second), 0)

typedef Part __attribute__((__may_alias__)) aliasing_Part;

Vector clmend_Load_Space_Element_by_Part(size_t offset, Space const void* address) {
  if (((size_t)address & (Alignment - 1)) == 0)
    return Load(offset, (Space const Element*)address);
  // As in collect_Space_Value_by_Part. A shared function would hide the address's space.
  const size_t disguised = ((size_t)address & ~(size_t)7) + ((size_t)address & 7);
  Space const volatile aliasing_Part* parts = (Space const volatile aliasing_Part*)disguised;
  aliasing_Part staged[Touched] __attribute__((__aligned__(Alignment)));
  REPEAT(index, Touched)
    staged[index] = parts[offset * Stride + index];
  return Load(0, (__private const Element*)staged);
}

void clmend_Store_Vector_to_Space_Element_by_Part(Vector value, size_t offset,
                                                  Space void* address) {
  if (((size_t)address & (Alignment - 1)) == 0) {
    Store(value, offset, (Space Element*)address);
    return;
  }
  Space volatile aliasing_Part* parts = (Space volatile aliasing_Part*)address;
  aliasing_Part staged[Touched] __attribute__((__aligned__(Alignment)));
  Store(value, 0, (__private Element*)staged);
  REPEAT(index, Touched)
    parts[offset * Stride + index] = staged[index];
}

// All work-items pass the same arguments, so all take the same path.
event_t clmend_copy_Source_Value_by_Part(Space void* to, Source const void* from, size_t count,
                                         event_t event) {
  if ((((size_t)to | (size_t)from) & (sizeof(Value) - 1)) == 0)
    return async_work_group_copy((Space Value*)to, (Source const Value*)from, count, event);
  return async_work_group_copy((Space Part*)to, (Source const Part*)from, count * Count, event);
}

event_t clmend_stride_Source_Value_by_Part(Space void* to, Source const void* from, size_t count,
                                           size_t stride, event_t event) {
  if ((((size_t)to | (size_t)from) & (sizeof(Value) - 1)) == 0 || count == 0)
    return async_work_group_strided_copy((Space Value*)to, (Source const Value*)from, count, stride,
                                         event);
  for (size_t at = 0; at < count * Count; at += Count)
    event = async_work_group_copy((Space Part*)to + (Gathers ? at : at * stride),
                                  (Source const Part*)from + (Gathers ? at * stride : at), Count,
                                  event);
  return event;
}

Operand clmend_Maths_Operand_into_Space_by_Part(Operand operand, Space void* address) {
  Value second;
  const Operand first = Maths(operand, &second);
  clmend_write_Access_Space_Value_by_Part(address, second);
  return first;
}

Operand clmend_Maths_Operand_pair_into_Space_by_Part(Operand left, Operand right,
                                                     Space void* address) {
  Value second;
  const Operand first = Maths(left, right, &second);
  clmend_write_Access_Space_Value_by_Part(address, second);
  return first;
}
