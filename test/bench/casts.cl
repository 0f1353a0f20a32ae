// Kernels that find their data by offsets in bytes, as ggml's do. All their addresses are aligned,
// but no analysis can know. Each work-item takes part of a matrix whose rows have `width` floats.
#define PARAMETERS                                                                                 \
  __global const char *a, __global const char *b, __global char *out, ulong offset, ulong pitch,   \
      ulong step, int width

__kernel void strided_add(PARAMETERS) {
  const ulong row = offset + get_group_id(0) * pitch;
  for (int x = get_local_id(0); x < width; x += get_local_size(0))
    *(__global float*)(out + row + x * step) =
        *(__global const float*)(a + row + x * step) + *(__global const float*)(b + row + x * step);
}

__kernel void vector_add(PARAMETERS) {
  const ulong row = offset + get_group_id(0) * pitch;
  for (int x = get_local_id(0); x < width / 4; x += get_local_size(0))
    ((__global float4*)(out + row))[x] =
        ((__global const float4*)(a + row))[x] + ((__global const float4*)(b + row))[x];
}

__kernel void matrix_vector(PARAMETERS) {
  __global const float* row = (__global const float*)(a + offset + get_group_id(0) * pitch);
  __global const float* vector = (__global const float*)(b + offset);
  float sum = 0;
  for (int x = get_local_id(0); x < width; x += get_local_size(0))
    sum += row[x] * vector[x];
  ((__global float*)(out + offset))[get_global_id(0)] = sum;
}

typedef struct {
  float scale;
  ushort weights[6];
} Block;

__kernel void block_dot(PARAMETERS) {
  __global const Block* row = (__global const Block*)(a + offset + get_group_id(0) * pitch);
  __global const float* vector = (__global const float*)(b + offset);
  float sum = 0;
  for (int x = get_local_id(0); x < width / 4; x += get_local_size(0))
    for (int lane = 0; lane < 4; ++lane)
      sum += row[x].scale * (row[x].weights[lane] & 15) * vector[4 * x + lane];
  ((__global float*)(out + offset))[get_global_id(0)] = sum;
}
