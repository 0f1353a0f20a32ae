// Work-items that cooperate. With -DBY_HAND, each kernel is as one would port it without clmend.
#define GROUP 256
#define WIDTH 32

#ifndef BY_HAND
#define PART
#define total(value) sub_group_reduce_add(value)
#define running_total(value) sub_group_scan_inclusive_add(value)
#elif defined(__NVPTX__)
#define PART
int total(int value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    int other;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=r"(other) : "r"(value), "r"(distance));
    value += other;
  }
  return value;
}
int running_total(int value) {
  for (int distance = 1; distance < WIDTH; distance *= 2) {
    int other;
    asm volatile("shfl.sync.up.b32 %0, %1, %2, 0, -1;" : "=r"(other) : "r"(value), "r"(distance));
    value += get_local_id(0) % WIDTH >= distance ? other : 0;
  }
  return value;
}
#else
#define PART __local int part[GROUP];
#define total(value) total_in(part, value)
#define running_total(value) running_total_in(part, value)
int total_in(__local int* part, int value) {
  const uint self = get_local_id(0);
  part[self] = value;
  for (uint distance = WIDTH / 2; distance > 0; distance /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (self % WIDTH < distance)
      part[self] += part[self + distance];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  value = part[self - self % WIDTH];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}
int running_total_in(__local int* part, int value) {
  const uint self = get_local_id(0);
  for (uint distance = 1; distance < WIDTH; distance *= 2) {
    part[self] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (self % WIDTH >= distance)
      value += part[self - distance];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return value;
}
#endif

#ifdef COLLECTIVES
__kernel void sub_group_reduction(__global int* out, __global const int* in, int size) {
  PART
  int value = in[get_global_id(0)];
  for (int round = 0; round < size / 64; ++round)
    value += total(value + round) >> 3 & 0xFF;
  out[get_global_id(0)] = value;
}

__kernel void sub_group_scan(__global int* out, __global const int* in, int size) {
  PART
  int value = in[get_global_id(0)];
  for (int round = 0; round < size / 64; ++round)
    value += running_total(value + round) >> 3 & 0xFF;
  out[get_global_id(0)] = value;
}
#elif defined(EARLY_RETURN)
// Sums the first `count` of the numbers, by groups.
__kernel void early_return(__global int* out, __global const int* in, int size) {
  __local int part[GROUP];
  const int count = size * size - 100, at = get_global_id(0), self = get_local_id(0);
#ifdef BY_HAND
  if (at < count)
    part[self] = in[at];
#else
  if (at >= count)
    return;
  part[self] = in[at];
#endif
  for (int distance = GROUP / 2; distance > 0; distance /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (self < distance && at + distance < count)
      part[self] += part[self + distance];
  }
  if (self == 0)
    out[get_group_id(0)] = part[0];
}
#else
__kernel void barrier_reduction(__global int* out, __global const int* in, int size) {
  __local int part[GROUP];
  int self = get_local_id(0), step, sum = 0;
  for (step = get_global_id(0); step < size * size; step += get_global_size(0))
    sum += in[step];
  part[self] = sum;
  for (step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (self < step)
      part[self] += part[self + step];
  }
  if (self == 0)
    out[get_group_id(0)] = part[0];
}

// The product of a strip of the square with the square.
__kernel void barrier_product(__global int* out, __global const int* in, int size) {
  __local int left[16][16], right[16][16];
  const int x = get_local_id(0) % 16, y = get_local_id(0) / 16;
  const int column = get_group_id(0) % (size / 16) * 16 + x, row = get_group_id(0) / (size / 16) * 16 + y;
  int sum = 0;
  for (int start = 0; start < 128; start += 16) {
    left[y][x] = in[row * size + start + x];
    right[y][x] = in[(start + y) * size + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 0; step < 16; ++step)
      sum += left[y][step] * right[step][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * size + column] = sum;
}
#endif
