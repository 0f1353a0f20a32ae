// What emulate-fp16 costs, against the same kernels as they are written without cl_khr_fp16.
#ifdef BY_HAND
#define Real float
#define LOAD(from, at) vload_half(at, from)
#define STORE(to, at, value) vstore_half(value, at, to)
#else
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define Real half
#define LOAD(from, at) from[at]
#define STORE(to, at, value) to[at] = value
#endif

__kernel void axpy(__global half* out, __global const half* x, __global const half* y, int a) {
  const size_t at = get_global_id(0);
  STORE(out, at, (Real)a * LOAD(x, at) + LOAD(y, at));
}

__kernel void matrix_product(__global half* out, __global const half* x, __global const half* y,
                             int size) {
  __local Real rows[TILE][TILE];
  __local Real columns[TILE][TILE];
  const int column = get_global_id(0), across = get_local_id(0);
  const int row = get_global_id(1), down = get_local_id(1);
  Real sum = 0;
  for (int start = 0; start < size; start += TILE) {
    rows[down][across] = LOAD(x, row * size + start + across);
    columns[down][across] = LOAD(y, (start + down) * size + column);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 0; step < TILE; ++step)
      sum += rows[down][step] * columns[step][across];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  STORE(out, row * size + column, sum);
}
