// Vulkan GLSL to SPIR-V, with nothing adapted. Users' files go through program.hpp instead.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "spirv/words.hpp"

namespace assay::spirv {

enum class ShaderStage : std::uint8_t { vertex, fragment };

struct SourceFile {
  std::string name;  // as errors and OpLine show it
  std::string text;
};

/// Finds the file of `#include "requested"`, written in the file named `includer`.
using FindInclude =
    std::function<std::optional<SourceFile>(const std::string& requested, const std::string& includer)>;

using Defines = std::map<std::string, std::string>;

/// Gives SPIR-V 1.0, unoptimised, with lines and names. `#include` needs no extension.
/// Throws Error with `file:line: `.
Words compile_glsl(ShaderStage stage, const SourceFile& source, const FindInclude& find_include = {},
                   const Defines& defines = {});

}  // namespace assay::spirv
