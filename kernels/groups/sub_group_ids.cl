// The sub-group functions for which a work-item needs no other. A sub-group is `width` work-items
// with consecutive linear ids, and `width` is a power of two.
#include "folds.cl"
#pragma once

uint clmend_get_max_sub_group_size(uint width) { return width; }

uint clmend_get_sub_group_id(uint width) { return id_in_group() / width; }

uint clmend_get_sub_group_local_id(uint width) { return id_in_group() & (width - 1); }

uint clmend_get_sub_group_size(uint width) {
  return min(width, group_size() - (id_in_group() & -width));
}

uint clmend_get_num_sub_groups(uint width) { return (group_size() + width - 1) / width; }

uint clmend_get_enqueued_num_sub_groups(uint width) {
  const uint size =
      get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
  return (size + width - 1) / width;
}
