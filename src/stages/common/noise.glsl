// The twin of noise.hpp.

float ease(float t) { return t * t * (3.0 - 2.0 * t); }

uint hash(uint x) {
  x = (x ^ (x >> 16)) * 0x85ebca6bu;
  x = (x ^ (x >> 13)) * 0xc2b2ae35u;
  return x ^ (x >> 16);
}

vec2 lattice_values(uint x, uint y) {
  uint bits = hash((x & 127u) + (y & 255u) * 128u + 1u) ^ (((x >> 7) & 1u) * 0xffffffffu);
  return vec2(int(bits & 0xffffu), int(bits >> 16));
}

vec2 value_noise(vec2 p) {
  vec2 cell = floor(p);
  vec2 weight = vec2(ease(p.x - cell.x), ease(p.y - cell.y));
  uint x = uint(int(cell.x));
  uint y = uint(int(cell.y));
  vec2 upper = mix(lattice_values(x, y), lattice_values(x + 1u, y), weight.x);
  vec2 lower = mix(lattice_values(x, y + 1u), lattice_values(x + 1u, y + 1u), weight.x);
  return (mix(upper, lower, weight.y) - 32767.5) * (1.0 / 32768.0);
}
