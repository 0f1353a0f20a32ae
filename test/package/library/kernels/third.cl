__kernel void answer(__global __write_only int *out) {
  double half_of_it = 4.5;
  *out = half_of_it * 2;
}
