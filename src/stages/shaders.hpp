// Every built-in C++ shader. The CPU instantiates each for each number type.
#pragma once

#include "stages/beams/beams_shader.hpp"
#include "stages/blur4/blur4_shader.hpp"
#include "stages/capture/capture_shader.hpp"
#include "stages/copy/copy_shader.hpp"
#include "stages/haze/haze_shader.hpp"
#include "stages/mesh/mesh_shader.hpp"
#include "stages/shockwave/shockwave_shader.hpp"
#include "stages/terrain/terrain_shader.hpp"
#include "stages/trail/trail_shader.hpp"

namespace assay {

template <class... Shaders>
struct ShaderList {};

using BuiltinShaders =
    ShaderList<CopyShader, ShockwaveShader, HazeShader, BeamsShader<false>, BeamsShader<true>, Blur4Shader,
               CaptureShader, TrailShader, TerrainShader, MeshShader>;

}  // namespace assay
