// A tent: 1 2 1 for a radius of 1.
float weight(int offset) { return RADIUS + 1 - abs(offset); }
