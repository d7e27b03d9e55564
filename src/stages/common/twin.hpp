// Pairs a C++ shader with its GLSL twin: NAME/NAME.frag, and NAME/NAME.vert if it has a vertex stage.
// A shader named NAME:VARIANT has the same files, compiled with VARIANT defined.
// The two do the same operations in the same order, and tests hold them to the same bits.
#pragma once

#include <functional>

#include "frame/draw.hpp"
#include "pipeline/stage_shader.hpp"

namespace assay {

/// The built-in text of a file, by its path from src/stages; empty if there is none.
std::string_view twin_source(std::string_view path);

/// `read` gives a file's text as twin_source does, or an edited one.
ShaderCode compile_twin(std::string_view name, std::size_t uniform_bytes,
                        const std::function<std::string(std::string_view path)>& read);

/// `draw`, with S as its shader. Every draw shares one Shader object, by which GPUs cache their pipelines.
template <class S>
Draw with_shader(Draw draw, const typename S::Uniforms& uniforms) {
  static_assert(sizeof uniforms % 16 == 0 && sizeof uniforms <= 16'384, "not a block that every GPU takes");
  static const std::shared_ptr<const Shader> shader = [] {
    auto described = std::make_shared<Shader>(describe_shader<S>());
    described->code = [] {
      return compile_twin(S::name, sizeof(typename S::Uniforms),
                          [](std::string_view path) { return std::string(twin_source(path)); });
    };
    return described;
  }();
  const auto bytes = std::as_bytes(std::span(&uniforms, 1));
  draw.shader = shader;
  draw.uniforms.assign(bytes.begin(), bytes.end());
  return draw;
}

}  // namespace assay
