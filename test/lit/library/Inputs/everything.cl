// Brings in code from every file of the library. Its own names start with my_.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef struct { int my_low, my_high; } my_pair;
__constant sampler_t my_smooth = CLK_FILTER_LINEAR;

int my_helper(my_pair my_copy, __read_only image2d_t my_image, sampler_t my_sampler) {
  return ++my_copy.my_low + any(read_imagei(my_image, my_sampler, (int2)(0)));
}

__kernel void my_images(__global float4 *my_out, __read_only image1d_array_t my_line,
                        __read_only image2d_t my_plane, __read_only image2d_t my_other,
                        __read_only image3d_t my_volume, __write_only image2d_t my_target,
                        sampler_t my_sampler, int my_n, my_pair my_both) {
  *my_out = read_imagef(my_line, my_smooth, (float2)(1)) + read_imagef(my_volume, (int4)(0)) +
            read_imagef(my_n ? my_plane : my_other, CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP, (float2)(1));
  *my_out += read_imagef(my_n++ ? my_plane : my_n ? my_other : my_plane,
                         my_n ? my_sampler : my_n + 1 ? my_smooth : my_sampler, (float2)(1));
  write_imagef(my_target, (int2)(0), *my_out);
  write_imagei(my_target, (int2)(1), (int4)(my_helper(my_both, my_plane, my_sampler)));
  write_imageui(my_target, get_image_dim(my_plane), read_imageui(my_plane, (int2)(0)));
  write_imageh(my_target, (int2)(get_image_array_size(my_line)), read_imageh(my_plane, (int2)(0)));
}

__kernel void my_caller(__global float4 *my_out, __read_only image1d_array_t my_line,
                        __read_only image2d_t my_plane, __read_only image3d_t my_volume,
                        __write_only image2d_t my_target, my_pair my_both) {
  my_images(my_out, my_line, my_plane, my_plane, my_volume, my_target, my_smooth, 0, my_both);
}

__kernel void my_sub_groups(__global uint *my_words, volatile __local uint *my_part) {
  my_part[get_local_id(0)] = intel_sub_group_block_read(my_words);
  uint my_word = my_part[get_local_id(0) + 1];
  while (my_word < get_sub_group_size())
    my_word = sub_group_scan_exclusive_min(my_word) + sub_group_broadcast_first(my_word) +
              sub_group_ballot_bit_count(get_sub_group_ge_mask());
  __asm__("prmt.b32 %0, %0, 1, 2; bfe.s32 %0, %0, 1, 2; add.cc.u32 %0, %0, 1;" : "+r"(my_word));
  *my_words = my_word;
}

__kernel void my_buffers(__global uint *my_words, __global char *my_bytes, __global double2 *my_doubles,
                         __global atomic_int *my_count, int my_n) {
  int my_table[8] = {1}, my_seen = 0;
  *(__global uchar16 *)(my_bytes + my_n) += *(__global uchar16 *)(my_bytes + 1);
  *(__global my_pair *)(my_bytes + my_n) = *(__global my_pair *)(my_bytes + 1);
  *my_doubles *= 2;
  vstore2(vload2(0, (__global int *)(my_bytes + my_n)), 1, (__global int *)(my_bytes + 1));
  my_words[0] = ctz(my_n) + amd_qsad(1UL, 2u, 3UL) + amd_bfe(my_n, 1u, 2u) + amd_pack((float4)(1)) +
                arm_dot_acc_sat((char4)(1), (char4)(2), 3) + get_global_linear_id() +
                work_group_reduce_min(my_n) + work_group_broadcast(my_n, 0) +
                ((int4)(my_n) + 1)[my_n] + my_table[my_n];
  my_words[1] = dot_acc_sat((char4)(1), (uchar4)(2), 3) + dot_acc_sat_4x8packed_su_int(1u, 2u, 3);
  atomic_fetch_add_explicit(my_count, 1, memory_order_relaxed);
  atomic_store_explicit(my_count, 1, memory_order_release, memory_scope_work_group);
  atomic_compare_exchange_strong_explicit(my_count, &my_seen, 1, memory_order_relaxed, memory_order_relaxed);
}
