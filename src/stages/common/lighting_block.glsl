// The twin of lighting.hpp's structs.

struct Lamp {
  vec3 position;
  float inverse_range_squared;
  vec3 color;
};

struct Lighting {
  vec3 to_sun;
  int lamp_count;
  vec3 sun;
  float fog_start;
  vec3 ambient;
  float fog_scale;
  vec3 ambient_tilt;
  vec3 fog;
  vec3 eye;
  Lamp lamps[8];
};
