#include "base.h"

__kernel void answer(__global int *out) { *out = BASE * FACTOR; }
