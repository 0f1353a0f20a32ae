__kernel void answer(__global __write_only int *out) { *out = 7; }
