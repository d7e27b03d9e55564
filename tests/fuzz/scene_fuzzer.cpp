// Loads any bytes as a scene and builds its draws. The only acceptable failure is an Error.
#include "scene/player.hpp"
#include "stages/registry.hpp"

namespace assay {
namespace {

// Draws nothing, and ends a scene that has very many steps.
class IdleBackend final : public Backend {
 public:
  void create(std::span<const ImageInfo> /*images*/) override {}
  void clear(ImageId /*image*/, const Color& /*color*/) override {}
  void draw(const Draw& /*draw*/) override { count_call(); }
  void swap(ImageId /*a*/, ImageId /*b*/) override { count_call(); }
  void write(ImageId /*image*/, const Image& /*pixels*/) override {}
  const Image& read(ImageId /*image*/) override { return nothing_; }
  void finish() override {}

 private:
  void count_call() {
    if (++calls_ > 64) fail("enough");
  }

  Image nothing_;
  int calls_ = 0;
};

}  // namespace
}  // namespace assay

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  // Keeps every path inside the working folder.
  if (text.find_first_of("/\\") != std::string_view::npos) return -1;
  try {
    const assay::LoadOptions small{.size = assay::Size{8, 8}, .max_memory = 1 << 20, .threads = 1};
    assay::IdleBackend backend;
    assay::Player player(assay::parse_scene(text, "fuzz.toml", assay::builtin_stages(), small), backend);
    player.draw(player.scene().time);
  } catch (const assay::Error&) {
    return 0;
  }
  return 0;
}
