// Exposure, white balance, a filmic curve, a vignette, and the sRGB encoding.

Texture2D Scene : register(t0);
SamplerState Linear : register(s0);

float Stops;
float3x3 Balance;
float Contrast = 1.5;

float3 Encode(float3 c) { return c < 0.0031308 ? 12.92 * c : 1.055 * pow(c, 1 / 2.4) - 0.055; }

float4 Grade(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  float3 color = max(mul(Balance, Scene.Sample(Linear, uv).rgb), 0.00001) * exp2(Stops);
  float2 centred = uv - 0.5;
  color *= 1 - 1.6 * dot(centred, centred);
  float3 raised = pow(color, Contrast);
  return float4(Encode(raised / (raised + 0.45)), 1);
}
