kernel void add(global int *a, global const int *b) { *a += *b; }
