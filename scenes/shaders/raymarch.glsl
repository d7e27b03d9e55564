// A Shadertoy image: a still life of distance fields, with soft shadows.

const vec3 sun = vec3(-0.6, 0.64, 0.48);

float rounded_box(vec3 p, vec3 half_size, float radius) {
  return length(max(abs(p) - half_size, 0.0)) - radius;
}

float torus(vec3 p, float major, float minor) { return length(vec2(length(p.xy) - major, p.z)) - minor; }

// The distances to the ball, the box and the ring.
vec3 objects(vec3 p) {
  float bounce = 0.15 * abs(sin(2.0 * iTime));
  return vec3(length(p - vec3(0.0, 0.8 + bounce, 0.6)) - 0.8,
              rounded_box(p - vec3(-1.9, 0.6, -0.2), vec3(0.48), 0.12),
              torus(p - vec3(1.9, 0.95, -0.3), 0.7, 0.25));
}

float scene(vec3 p) {
  vec3 d = objects(p);
  return min(d.x, min(d.y, d.z));
}

vec3 normal_at(vec3 p) {
  const vec2 e = vec2(0.01, -0.01);
  return normalize(e.xyy * scene(p + e.xyy) + e.yyx * scene(p + e.yyx) + e.yxy * scene(p + e.yxy) +
                   e.xxx * scene(p + e.xxx));
}

float sunlight(vec3 p) {
  float light = 1.0;
  for (int i = 1; i <= 12; ++i) {
    float along = 0.05 + 0.02 * float(i * i);
    light = min(light, 5.0 * scene(p + along * sun) / along);
  }
  return smoothstep(0.0, 1.0, light);
}

vec3 sky(vec3 ray) { return mix(vec3(1.0, 0.72, 0.5), vec3(0.12, 0.28, 0.62), sqrt(clamp(ray.y * 3.0, 0.0, 1.0))); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec3 eye = vec3(0.3, 1.7, 5.6);
  vec3 ray = normalize(vec3(screen.x - 0.1, screen.y - 0.4, -2.6));
  float to_floor = eye.y / max(-ray.y, 0.01);
  float limit = min(to_floor, 9.0);

  float travelled = 3.0;
  for (int i = 0; i < 48; ++i) {
    float gap = scene(eye + travelled * ray);
    if (gap < 0.002 || travelled > limit) break;
    travelled += gap;
  }

  bool hit = travelled < limit;
  vec3 p = eye + (hit ? travelled : to_floor) * ray;
  vec3 normal = vec3(0, 1, 0);
  vec3 albedo = mod(floor(p.x) + floor(p.z), 2.0) < 1.0 ? vec3(0.55, 0.5, 0.45) : vec3(0.12, 0.13, 0.16);
  float occlusion = clamp(0.35 + scene(p), 0.0, 1.0);
  if (hit) {
    vec3 d = objects(p);
    normal = normal_at(p);
    albedo = d.x < min(d.y, d.z) ? vec3(0.8, 0.09, 0.05) : d.y < d.z ? vec3(0.04, 0.42, 0.45) : vec3(0.9, 0.55, 0.1);
    occlusion = 0.6 + 0.4 * normal.y;
  }

  float direct = max(dot(normal, sun), 0.0) * sunlight(p + 0.02 * normal);
  float glint = pow(max(dot(reflect(ray, normal), sun), 0.0), 40.0);
  vec3 color = albedo * (direct * vec3(1.25, 1.05, 0.85) + occlusion * vec3(0.16, 0.2, 0.3)) + direct * glint;
  color = mix(color, sky(ray), hit ? 0.0 : smoothstep(6.0, 45.0, to_floor));
  fragColor = vec4(pow(max(color, 0.0), vec3(1.0 / 2.2)), 1.0);
}
