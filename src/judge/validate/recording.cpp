#include "judge/validate/recording.hpp"

#include "base/fail.hpp"
#include "scene/player.hpp"

namespace assay {
namespace {

class Recorder final : public Backend {
 public:
  std::vector<Call> calls;

  void create(std::span<const ImageInfo> /*images*/) override {}
  void clear(ImageId image, const Color& color) override {
    calls.push_back({.kind = Call::Kind::clear, .image = image, .color = color});
  }
  void draw(const Draw& draw) override {
    const bool continues = !calls.empty() && calls.back().kind == Call::Kind::draws &&
                           calls.back().image == draw.target && calls.back().draws[0].pass == draw.pass;
    if (!continues) calls.push_back({.kind = Call::Kind::draws, .image = draw.target});
    calls.back().draws.push_back(draw);
  }
  void swap(ImageId a, ImageId b) override {
    calls.push_back({.kind = Call::Kind::swap, .image = a, .other = b});
  }
  void write(ImageId /*image*/, const Image& /*pixels*/) override {
    fail("a recording has no pixels to write");
  }
  const Image& read(ImageId /*image*/) override { fail("a recording has no pixels to read"); }
  void finish() override {}
};

}  // namespace

std::vector<Call> record_frame(const Scene& scene) {
  Recorder recorder;
  Player(scene, recorder).draw(scene.time);
  return std::move(recorder.calls);
}

}  // namespace assay
