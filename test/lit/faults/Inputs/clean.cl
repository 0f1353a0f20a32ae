__kernel void k(__global int *out) { *out = 7; } // Needs no image2d_t.
