// The body of an Unreal Custom node: streaks towards a point, each tap tinted as if by a prism.

struct Prism {
  float3 Tint(float t) { return saturate(1.2 - abs(3 * t - float3(0.5, 1.5, 2.5))); }
};
Prism prism;

float2 Reach = (Center - UV) * Strength * smoothstep(0.08, 0.5, distance(UV, Center));
float3 Sum = 0;
float3 Total = 0;
for (int i = 0; i < 16; i++) {
  float t = i / 15.0;
  Sum += prism.Tint(t) * Texture2DSample(Tex, TexSampler, UV + t * Reach).rgb;
  Total += prism.Tint(t);
}
return Sum / Total;
