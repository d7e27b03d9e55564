// An XNA effect: a curved tube with scan lines, an aperture grille and beams that do not quite converge.

float2 ScreenSize;
float Curvature < string UIName = "Curvature"; > = 0.09;
float Lines = 90;

texture Picture;
sampler PictureSampler = sampler_state {
  Texture = <Picture>;
  MagFilter = Linear;
  AddressU = Clamp;
  AddressV = Clamp;
};

float4 Tube(float4 tint : COLOR0, float2 uv : TEXCOORD0) : COLOR0 {
  float2 centred = 2 * uv - 1;
  centred *= 1 + Curvature * centred.yx * centred.yx;
  float2 bent = 0.5 + 0.51 * centred;
  float2 fringe = float2(0.003, 0);
  float3 color = float3(tex2D(PictureSampler, bent + fringe).r, tex2D(PictureSampler, bent).g,
                        tex2D(PictureSampler, bent - fringe).b);

  float stripe = fmod(floor(uv.x * ScreenSize.x), 3);
  color *= stripe == float3(0, 1, 2) ? 1.45 : 1.0;
  color *= 0.8 + 0.2 * cos(6.2831853 * Lines * bent.y);
  float2 margin = saturate(min(bent, 1 - bent) * 60);
  return float4(color * margin.x * margin.y * (1.1 - 0.2 * dot(centred, centred)), 1) * tint;
}

technique Crt {
  pass { PixelShader = compile ps_3_0 Tube(); }
}
