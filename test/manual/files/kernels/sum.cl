kernel void sum(global double *x) { x[0] += x[1]; }
