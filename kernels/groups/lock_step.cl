// The points at which work-items in lock step would all have finished their loads or their stores.
#include "folds.cl"

void clmend_in_step(void) { barrier(CLK_LOCAL_MEM_FENCE); }

Value clmend_in_step_Value(Value value) {
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}
