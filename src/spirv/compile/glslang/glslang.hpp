// The calls into glslang.
#pragma once

#include <assay/error.hpp>

#include "spirv/compile/glsl.hpp"

namespace assay::spirv::front {

enum class Language : std::uint8_t {
  strict_glsl,
  /// Allows loose uniforms, and leaves missing bindings and locations for the caller to assign.
  relaxed_glsl,
  hlsl,
  hlsl_dx9,  // `sampler` holds a texture, and tex2D reads it
};

struct Translation {
  ShaderStage stage = ShaderStage::fragment;
  Language language = Language::strict_glsl;
  SourceFile source;
  /// May define names that are reserved in the source.
  std::string preamble;
  FindInclude find_include;
  std::string hlsl_entry;
};

/// The first error that glslang reported.
class CompileError : public Error {
 public:
  CompileError(std::string in_file, int at_line, std::string text);

  std::string file;
  int line;  // 0 if it has none
  std::string message;
};

std::string define_directives(const Defines& defines);
/// Keeps lines in place, with a #line where an included file starts or ends. Throws CompileError.
std::string preprocess(const Translation& input);
/// Throws CompileError.
Words translate(const Translation& input);

}  // namespace assay::spirv::front
