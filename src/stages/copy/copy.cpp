#include "stages/common/setup.hpp"
#include "stages/common/twin.hpp"
#include "stages/copy/copy_shader.hpp"

namespace assay {
namespace {

class CopyPass final : public ScreenPass {
 public:
  explicit CopyPass(PassSetup& setup) : ScreenPass(setup) {}

  void frame(const Moment& now, std::vector<Draw>& draws) const override {
    const Float3 subtract = keys_["subtract"].vec3(now.time);
    const Color tint = keys_["tint"].color(now.time);
    const bool adjusts = subtract != Float3{0, 0, 0} || tint != Color{1, 1, 1, 1};
    draws.push_back(with_shader<CopyShader>(
        screen_draw(false), {inverse_size_, adjusts ? 1 : 0, 0, vec4(to_vec(subtract), 0), to_vec(tint)}));
  }
};

}  // namespace

Stage copy_stage() {
  return {
      .name = "copy",
      .help = "Draws one image over the whole target, with any blend.",
      .parameters = {param::texture("source", "The image to draw."),
                     param::vec3("subtract", "Taken from the source's colour, as a bloom's threshold is.")
                         .or_else({0, 0, 0}),
                     param::color("tint", "Multiplies what is left.").or_else({1, 1, 1, 1})},
      .make = make_pass<CopyPass>,
  };
}

}  // namespace assay
