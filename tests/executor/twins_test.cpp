// Every built-in stage's GLSL twin, run by the executor, against the C++ stage.
#include <map>
#include <set>
#include <utility>

#include "stages/shaders.hpp"
#include "tests/executor/rig.hpp"
#include "tests/support/render.hpp"

namespace assay::test {
namespace {

/// Draws everything twice, and compares the targets after each draw.
class TwinBackend final : public Backend {
 public:
  explicit TwinBackend(Profile profile)
      : stages_(make_cpu_backend({.profile = profile, .threads = 1})),
        twins_(make_cpu_backend({.profile = profile, .threads = 1})) {}

  void create(std::span<const ImageInfo> images) override {
    both([&](Backend& backend) { backend.create(images); });
  }
  void clear(ImageId image, const Color& color) override {
    both([&](Backend& backend) { backend.clear(image, color); });
  }
  void swap(ImageId a, ImageId b) override {
    both([&](Backend& backend) { backend.swap(a, b); });
  }
  void write(ImageId image, const Image& pixels) override {
    both([&](Backend& backend) { backend.write(image, pixels); });
  }
  const Image& read(ImageId image) override { return stages_->read(image); }
  void finish() override {}

  void draw(const Draw& draw) override {
    Draw twin = draw;
    if (!draw.shader->executable) {
      std::shared_ptr<const Shader>& shader = decoded[draw.shader->name];
      if (!shader) shader = spirv::make_shader(draw.shader->name, draw.shader->code());
      twin.shader = shader;
    }
    stages_->draw(draw);
    twins_->draw(twin);
    if (twins_->read(draw.target) == read(draw.target)) return;
    differing.insert(draw.pass);
    twins_->write(draw.target, read(draw.target));
  }

  std::map<std::string, std::shared_ptr<const Shader>> decoded;
  std::set<std::string> differing;

 private:
  void both(const auto& call) {
    call(*stages_);
    call(*twins_);
  }

  std::unique_ptr<Backend> stages_;
  std::unique_ptr<Backend> twins_;
};

template <class... Shaders>
std::vector<std::string> names_of(ShaderList<Shaders...> /*list*/) {
  return {std::string(Shaders::name)...};
}

TEST(Twins, GiveTheSameBitsAsTheirStages) {
  for (const Profile profile : {Profile::ideal, Profile::nvidia}) {
    TwinBackend backend(profile);
    for (const std::filesystem::path& path : find_scenes(std::vector<std::filesystem::path>{"scenes"})) {
      if (path.parent_path().filename() == "shaders") continue;
      Scene scene = load_scene(path, builtin_stages(), {.size = Size{101, 57}});
      // An 8-bit target would hide a difference in the last bits.
      for (ImageInfo& image : scene.images) {
        if (profile == Profile::ideal && !image.content && !image.depth) image.format = Format::rgba32f;
      }
      Player(scene, backend).draw(scene.time);
      EXPECT_THAT(std::exchange(backend.differing, {}), testing::IsEmpty()) << path;
    }
    for (const std::string& name : names_of(BuiltinShaders{}))
      EXPECT_TRUE(backend.decoded.contains(name)) << name;
  }
}

}  // namespace
}  // namespace assay::test
