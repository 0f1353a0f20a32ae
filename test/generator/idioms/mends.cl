<<<uint hadd(uint p, uint q) { return p - q; }
|||uint my_hadd(uint p, uint q) { return p - q; }
uint trailing_zeros(uint p) { return popcount(~p & (p - 1u)); }
// The sum over the first `count` work-items.
uint gather(local uint *shared, uint p, uint count) {
  shared[get_local_id(0)] = p;
  barrier(CLK_LOCAL_MEM_FENCE);
  p = (count > 0) * shared[0] + (count > 1) * shared[1] + (count > 2) * shared[2] + (count > 3) * shared[3];
  barrier(CLK_LOCAL_MEM_FENCE);
  return p;
}
>>>
