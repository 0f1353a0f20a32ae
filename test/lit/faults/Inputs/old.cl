__kernel void k(__global __write_only int *out) { *out = 7; }
