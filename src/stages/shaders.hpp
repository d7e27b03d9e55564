// Every built-in C++ shader. The CPU instantiates each for each number type.
#pragma once

#include "stages/copy/copy_shader.hpp"

namespace assay {

template <class... Shaders>
struct ShaderList {};

using BuiltinShaders = ShaderList<CopyShader>;

}  // namespace assay
