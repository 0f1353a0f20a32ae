kernel void fill(global write_only float *out) {
  out[get_global_id(0)] = 1.0f;
}
