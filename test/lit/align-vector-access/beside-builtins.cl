// A builtin that gives or takes a type leaves the plain accesses of that type as they are.
// RUN: %{through oclgrind} %s
// RUN: %{through rusticl --enable align-vector-access} %s

// global: 1
// expect: 1 2 3 4 1 2 3 4 1065353217 1065353217 1065353216
#define AT(type, pointer, bytes) ((__global type *)((__global char *)(pointer) + (bytes)))
__kernel void test(__global int *out, __global const int *in) {
  vstore4(vload4(0, AT(const int, in, in[4])), 0, AT(int, out, in[0]));
  *AT(int4, out, in[16]) = *AT(const int4, in, in[4]);

  out[8] = as_int(1.0f) + 1;
  vstore_half(1.0f, 0, AT(half, out, in[40]));
  out[10] = as_int(vload_half(0, AT(const half, out, in[40])));
  *AT(float, out, in[36]) = *AT(const float, out, in[32]);
}
