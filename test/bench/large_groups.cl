// Each is launched in groups of SIDE * SIDE, and gives the same results for any SIDE.

kernel void large_stream(global int *out, global const int *in, int size) {
  const size_t at = get_group_id(0) * get_local_size(0) + get_local_id(0);
  out[at] = in[at] * 3 + size;
}

kernel void large_stencil(global int *out, global const int *in, int size) {
  const int x = get_global_id(0), y = get_global_id(1), at = y * size + x;
  if (x > 0 && y > 0 && x < size - 1 && y < size - 1)
    out[at] = in[at - 1] + in[at + 1] + in[at - size] + in[at + size] - 4 * in[at];
}

kernel void large_reduction(global int *out, global const int *in, int size) {
  local int sums[SIDE * SIDE];
  const int self = get_local_id(0);
  sums[self] = in[get_global_id(0)];
  for (int reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (self < reach)
      sums[self] += sums[self + reach];
  }
  if (self == 0)
    atomic_add(&out[get_global_id(0) / 1024], sums[0]);
}

kernel void large_product(global int *out, global const int *in, int size) {
  local int left[SIDE][SIDE], right[SIDE][SIDE];
  const int x = get_local_id(0), y = get_local_id(1);
  const int column = get_global_id(0), row = get_global_id(1);
  int sum = 0;
  for (int first = 0; first < size / 4; first += SIDE) {
    left[y][x] = in[row * size + first + x];
    right[y][x] = in[(first + y) * size + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 0; step < SIDE; ++step)
      sum += left[y][step] * right[step][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * size + column] = sum;
}
