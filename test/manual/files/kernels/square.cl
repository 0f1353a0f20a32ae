static float square(float x) { return x * x; }
kernel void area(global float *x) { *x = square(*x); }
