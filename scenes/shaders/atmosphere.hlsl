// A sunset over water, by single scattering in a flat, exponential atmosphere.

cbuffer Sky : register(b0) {
  float Aspect;
  float SunHeight;
  float Time;
  float Exposure = 13;
};

static const float3 Rayleigh = float3(0.046, 0.108, 0.265);  // optical depth, straight up
static const float Mie = 0.02;
static const float3 Ozone = float3(1, 0.72, 1);

float AirMass(float height) { return rcp(height + 0.025 * exp(-11 * height)); }

float3 Scatter(float3 ray, float3 sun) {
  float cosine = dot(ray, sun);
  float haze = 0.03 * pow(max(1.64 - 1.6 * cosine, 0.01), -1.5);
  float3 phase = Rayleigh * 0.06 * (1 + cosine * cosine) + Mie * haze;
  float path = AirMass(ray.y) / 12;
  float3 light = 0;
  for (int i = 0; i < 12; ++i) {
    float below = (i + 0.5) / 12;
    light += path * exp(-(Rayleigh + Mie) * (below * 12 * path + 0.5 * (1 - below) * AirMass(sun.y)));
  }
  float3 disc = smoothstep(0.9993, 0.9996, cosine) * exp(-(Rayleigh + Mie) * AirMass(ray.y));
  return light * phase * Ozone + disc;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float3 ray = normalize(float3((uv.x - 0.5) * Aspect, 0.62 - uv.y, 1));
  float3 sun = normalize(float3(0.25, SunHeight, 1));
  float reflectance = 1;
  if (ray.y < 0) {
    float2 water = ray.xz / (0.02 - ray.y);
    float swell = sin(water.y * 5 + 1.5 * sin(water.x * 2.3) + Time) + 0.6 * sin(water.y * 11.3 - water.x * 4 - Time);
    reflectance = 0.12 + 0.8 * pow(saturate(1 + ray.y), 5);
    ray = normalize(float3(ray.x, -ray.y * (1 + 0.35 * swell), ray.z));
  }
  float3 color = 1 - exp(-Exposure * reflectance * Scatter(ray, sun));
  return float4(pow(max(color, 0), 1 / 1.5), 1);
}
