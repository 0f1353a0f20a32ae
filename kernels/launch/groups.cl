// What a kernel needs once the driver's groups, or its local memory, are not the host's.
#include "../groups/folds.cl"

#define Space __local
#define Source __global

// The driver's groups may span more than the host's.
bool clmend_is_present(void) {
  return (get_local_id(0) < get_local_size(0)) & (get_local_id(1) < get_local_size(1)) &
         (get_local_id(2) < get_local_size(2));
}

// Functions that are named so keep the driver's own ids.
bool clmend_drivers_spare_lane(void) { return get_local_id(0) >= get_local_size(0); }

size_t clmend_drivers_group(void) {
  return (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +
         get_group_id(0);
}

// An asynchronous copy, with an int for its event. The wait for it is a barrier.
int clmend_copy_Value_to_Space(Space Value* to, const Source Value* from, size_t count,
                               size_t to_stride, size_t from_stride, int event) {
  for (size_t index = id_in_group(); index < count; index += group_size())
    to[index * to_stride] = from[index * from_stride];
  return event;
}
