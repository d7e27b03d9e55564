// A scene of one pass, made from the body of a fragment shader.
#pragma once

#include <fmt/core.h>

#include "tests/support/files.hpp"
#include "tests/support/render.hpp"

namespace assay::test {

/// The body starts on line 2 of "test.frag". It sees `uv`, `color`, and the uniforms `zero` and `one`.
class ShaderScene {
 public:
  /// `more` is TOML that follows the pass's own keys, and `declarations` goes on the shader's first line.
  explicit ShaderScene(std::string_view body, std::string_view more = "", std::string_view format = "rgba32f",
                       std::string_view declarations = "") {
    folder.write("test.frag", fmt::format("in vec2 uv; out vec4 color; uniform float zero = 0.0; uniform "
                                          "float one = 1.0; {} void main() {{\n{}\n}}\n",
                                          declarations, body));
    path = folder.write("scene.toml", fmt::format(R"(size = [16, 8]
image.frame.format = "{}"
[[pass]]
stage = "shader"
name = "test"
fragment = "test.frag"
{})",
                                                  format, more));
  }

  [[nodiscard]] Scene load(const LoadOptions& options = {}) const {
    return load_scene(path, builtin_stages(), options);
  }

  TempFolder folder;
  std::filesystem::path path;
};

}  // namespace assay::test
