// The value of a range designator is evaluated once.
// RUN: %{through clover} %s
// RUN: %{through oclgrind} %s

// global: 1
// expect: 7 0 7 2
int take(int *calls) { return ++*calls, 7; }
__kernel void test(__global int *out, __global const int *in) {
  int calls = 0;
  int partial[4] = {[0 ... 2] = take(&calls)}, whole[2] = {[0 ... 1] = take(&calls)};
  out[0] = partial[in[2]], out[1] = partial[in[3]], out[2] = whole[in[1]], out[3] = calls;
}
