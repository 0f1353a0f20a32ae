// A multiply-add rounds as it does through an aligned pointer.
// RUN: clmend rewrite %s -o %t.cl && FileCheck %s < %t.cl
// RUN: %{on pocl} %t.cl
// RUN: %{on oclgrind} %t.cl

// global: 1
// expect: 1 1 0 0 0 0 0 0
__kernel void test(__global int *out, __global int *in) {
  volatile float near = 1 + 0x1p-12f;
  const float2 x = near;
  float2 plain = -1;
  plain += x * x;
  __global float2 *pair = (__global float2 *)(out + 3 + get_global_id(0));
  *pair = -1;
  // CHECK: {{^}}  clmend_add_float2_product_to_global_float2_by_uint(pair{{ *}}, x{{ *}}, x);
  *pair += x * x;
  out[0] = 1 + as_int((*pair).x) - as_int(plain.x);
  out[1] = 1 + as_int((*pair).y) - as_int(plain.y);
  *pair = 0;
}
