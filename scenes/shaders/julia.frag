// WebGL 1: a Julia set, shaded by how soon each orbit escapes.
#ifdef GL_ES
precision highp float;
#endif

uniform vec2 resolution;
uniform vec2 seed;

void main() {
  vec2 z = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float count = 0.0;
  float closest = 4.0;
  for (int i = 0; i < 48; i++) {
    z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + seed;
    closest = min(closest, dot(z, z));
    if (dot(z, z) > 64.0) break;
    count += 1.0;
  }
  float smoothed = count + 2.6 - log2(log2(max(dot(z, z), 64.0)));
  vec3 outside = smoothstep(0.0, 1.0, smoothed * vec3(0.028, 0.042, 0.075)) + vec3(0.01, 0.02, 0.06);
  vec3 inside = mix(vec3(1.0, 0.75, 0.3), vec3(0.35, 0.05, 0.1), min(3.0 * sqrt(closest), 1.0));
  gl_FragColor = vec4(count < 48.0 ? outside : inside, 1.0);
}
