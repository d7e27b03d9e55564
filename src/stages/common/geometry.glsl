// The twin of geometry.hpp.

float affine(vec4 row, vec3 p) {
  precise float sum = row.x * p.x + row.y * p.y + row.z * p.z + row.w;
  return sum;
}

vec3 place(vec4 rows[3], vec3 p) { return vec3(affine(rows[0], p), affine(rows[1], p), affine(rows[2], p)); }

vec4 project(vec4 rows[4], vec3 world) {
  return vec4(affine(rows[0], world), affine(rows[1], world), affine(rows[2], world), affine(rows[3], world));
}
