// The work-item functions as the host's launch would have them, where the driver is given another.
// `launch` has the host's global size in s012, its offset in s345, and in s678 the first group of
// this piece. `turn` counts the host's work-items that one of the driver's stands for.
#include "../library.h"

// The host's group, and the driver's.
#define Group 1, 1, 1
#define Part 1, 1, 1
// One of the host's is spanned either by so many turns, or by so many of the driver's groups.
#define Turns 1, 1, 1
#define Parts 1, 1, 1
enum { Uneven = false };

size_t on_axis(uint axis, size_t x, size_t y, size_t z, size_t beyond) {
  return axis == 0 ? x : axis == 1 ? y : axis == 2 ? z : beyond;
}

size_t slice_in_turn(uint axis, uint turn, uint across, uint down, uint deep) {
  return on_axis(axis, turn % across, turn / across % down, turn / (across * down) % deep, 0);
}

size_t clmend_get_enqueued_local_size_Shape(uint axis) { return on_axis(axis, Group, 1); }

size_t clmend_get_global_size_Shape(uint axis, ulong16 launch, uint turn) {
  return on_axis(axis, launch.s0, launch.s1, launch.s2, 1);
}

size_t clmend_get_global_offset_Shape(uint axis, ulong16 launch, uint turn) {
  return on_axis(axis, launch.s3, launch.s4, launch.s5, 0);
}

size_t clmend_get_num_groups_Shape(uint axis, ulong16 launch, uint turn) {
  const size_t side = on_axis(axis, Group, 1);
  return (clmend_get_global_size_Shape(axis, launch, turn) + side - 1) / side;
}

size_t clmend_get_group_id_Shape(uint axis, ulong16 launch, uint turn) {
  return on_axis(axis, launch.s6, launch.s7, launch.s8, 0) +
         get_group_id(axis) / on_axis(axis, Parts, 1);
}

size_t clmend_get_local_size_Shape(uint axis, ulong16 launch, uint turn) {
  const size_t side = on_axis(axis, Group, 1);
  const size_t left = clmend_get_global_size_Shape(axis, launch, turn) -
                      clmend_get_group_id_Shape(axis, launch, turn) * side;
  return Uneven && left < side ? left : side;
}

size_t clmend_get_local_id_Shape(uint axis, ulong16 launch, uint turn) {
  const size_t slice =
      get_group_id(axis) % on_axis(axis, Parts, 1) + slice_in_turn(axis, turn, Turns);
  return slice * on_axis(axis, Part, 1) + get_local_id(axis);
}

size_t clmend_get_global_id_Shape(uint axis, ulong16 launch, uint turn) {
  return clmend_get_global_offset_Shape(axis, launch, turn) +
         clmend_get_group_id_Shape(axis, launch, turn) * on_axis(axis, Group, 1) +
         clmend_get_local_id_Shape(axis, launch, turn);
}
