__kernel void halve(__global double* value) { *value /= 2; }
