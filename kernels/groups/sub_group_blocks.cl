// Intel's block reads and writes of buffers. Each work-item has its own part of the block.
#include "sub_group_ids.cl"

typedef uint2 Block;
typedef uint Element;
#define Space __global
enum { Lanes = 2 };

Block clmend_block_read_Space_Block(Space const Element* start, uint width) {
  Block block;
  start += clmend_get_sub_group_local_id(width);
  REPEAT(lane, Lanes)
    ((__private Element*)&block)[lane] = start[lane * width];
  return block;
}

void clmend_block_write_Space_Block(Space Element* start, Block block, uint width) {
  start += clmend_get_sub_group_local_id(width);
  REPEAT(lane, Lanes)
    start[lane * width] = ((__private Element*)&block)[lane];
}
