// Types whose names differ only in underscores each get their own accessors.
// RUN: clmend rewrite %s -o %t.cl && %{on oclgrind} %t.cl

// global: 1
// expect: 0 1 2 3 4 5 6
typedef struct { long a; } node;
typedef struct { long a, b; } _node;
__kernel void test(__global int *out, __global const int *in) {
  *(__global node *)(out + in[1]) = *(__global const node *)(in + in[1]);
  *(__global _node *)(out + in[3]) = *(__global const _node *)(in + in[3]);
}
