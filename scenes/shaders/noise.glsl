// Integer hashes give the same bits on every GPU, which the sine-and-fract hash does not.
#pragma once

uint hash(uvec2 cell) {
  uint h = cell.x * 0x9E3779B1u ^ cell.y * 0x85EBCA77u;
  h = (h ^ h >> 15) * 0x2C1B3C6Du;
  return h ^ h >> 13;
}

// Two numbers from 0 to 1 for a cell of the integer grid.
vec2 random2(vec2 cell) {
  uint h = hash(uvec2(ivec2(cell)));
  return vec2(h & 0xFFFFu, h >> 16) * (1.0 / 65535.0);
}

float value_noise(vec2 p) {
  vec2 cell = floor(p);
  vec2 t = smoothstep(0.0, 1.0, p - cell);
  float top = mix(random2(cell).x, random2(cell + vec2(1, 0)).x, t.x);
  float bottom = mix(random2(cell + vec2(0, 1)).x, random2(cell + vec2(1, 1)).x, t.x);
  return mix(top, bottom, t.y);
}

float fractal_noise(vec2 p, int octaves) {
  float sum = 0.0;
  float weight = 0.5;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * value_noise(p);
    p = mat2(1.6, 1.2, -1.2, 1.6) * p + 7.3;
    weight *= 0.5;
  }
  return sum;
}
