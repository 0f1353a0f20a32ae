// A NaN gives way to any number, wherever in the group it is.
// RUN: %{through rusticl} %s

// options: -cl-std=CL2.0
// global: 32
// local: 32
// expect: 31 1 31 0 18
__kernel void test(__global int *out, __global const int *in) {
  const int self = get_local_id(0);
  const float first = self % 16 == 0 ? NAN : in[self], inner = self % 16 == 3 ? NAN : in[self];
  const float results[5] = {work_group_reduce_max(first), work_group_reduce_min(first),
                            work_group_reduce_max(inner), work_group_reduce_min(inner),
                            work_group_scan_inclusive_max(inner)};
  for (int at = 0; self == 19 && at < 5; ++at)
    out[at] = results[at];
}
