#version 450
// The twin of capture_shader.hpp.
#include "common/saturate.glsl"

layout(location = 0) in float v_gap;
layout(location = 0) out vec4 result;

void main() { result = vec4(1.0 - saturate(v_gap), 0.0, 0.0, 1.0); }
