// Small scenes around one user's shader.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/render.hpp"

namespace assay::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The frame is 4 x 4 and rgba32f. So is "grid", whose texels hold their own column and row from the top
/// left.
class UserShader : public testing::Test {
 protected:
  /// `keys` continue the pass's table.
  std::string scene_text(const std::string& file, std::string_view text, std::string_view keys) const {
    folder_.write(std::u8string(file.begin(), file.end()), text);
    folder_.write("grid.frag",
                  "#version 450\nout vec4 c; void main() { c = vec4(gl_FragCoord.xy - 0.5, 0, 1); }");
    const bool needs_grid = keys.contains("\"grid\"");
    return fmt::format(
        "size = [4, 4]\n{}\n[image.frame]\nformat = '{}'\n{}[[pass]]\nstage = 'shader'\nfragment = "
        "'{}'\n{}\n",
        top_, format_,
        needs_grid ? "[image.grid]\nformat = 'rgba32f'\n[[pass]]\nstage = 'shader'\nfragment = "
                     "'grid.frag'\ntarget = 'grid'\n"
                   : "",
        file, keys);
  }

  Image render(const std::string& file, std::string_view text, std::string_view keys = "") const {
    return render_scene(scene_from(scene_text(file, text, keys), {}, folder_.path()));
  }

  /// The pixel in column 1 of the top row.
  Color color(const std::string& file, std::string_view text, std::string_view keys = "") const {
    return render(file, text, keys).pixel(1, 0);
  }

  std::string error(const std::string& file, std::string_view text, std::string_view keys = "") const {
    return error_of([&] { render(file, text, keys); });
  }

  static std::string glsl(std::string_view declarations, std::string_view value, int version = 450) {
    return fmt::format("#version {}\nin vec2 uv; out vec4 c; {}\nvoid main() {{ c = vec4({}); }}\n", version,
                       declarations, value);
  }

  static std::string hlsl(std::string_view declarations, std::string_view value) {
    return fmt::format("{}\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target {{ return float4({}); }}\n",
                       declarations, value);
  }

  TempFolder folder_;
  std::string top_;  // keys and tables before the frame's
  std::string format_ = "rgba32f";
};

}  // namespace assay::test
