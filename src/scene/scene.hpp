// A loaded scene: its images and passes. Player draws it.
#pragma once

#include <map>
#include <span>

#include "base/limits.hpp"
#include "scene/stage.hpp"

namespace assay {

struct LoadOptions {
  /// Replace the scene's own.
  std::optional<Size> size;
  std::optional<float> time;
  /// Each `KEY=VALUE`, such as `pass.boom.wave.0.radius=2`. A value that is not TOML is text.
  std::vector<std::string> settings;
  /// Pixels that take the place of the named images. Passes into those images then draw nothing.
  std::map<std::string, std::shared_ptr<const Image>> inputs;
  std::uint64_t max_memory = limits::frame_bytes;
  /// For generating patterns; 0 means every core.
  int threads = 0;
};

/// How long an image's pixels last.
enum class Lifetime : std::uint8_t {
  constant,    // a file or a pattern
  target,      // a frame; has a name that the scene gave it
  helper,      // a frame or a step: a depth buffer, or a pass's own image
  persistent,  // from step to step
};

struct ImageUse {
  Lifetime lifetime = Lifetime::target;
  Color clear = {0, 0, 0, 1};
  /// The image that holds this one's last step, if anything reads that.
  std::optional<ImageId> previous;
};

struct ScenePass {
  /// Unique. It defaults to the stage's name, then `copy#2` and so on.
  std::string name;
  std::string stage;
  Place place;
  ImageId target = 0;
  std::vector<ImageId> inputs;
  /// Steps a second, if the target persists.
  std::optional<float> rate;
  /// Something read with `previous = true` depends on it, so it runs at every step of the scene.
  bool feeds_back = false;
  std::shared_ptr<const Pass> pass;
};

/// An [[accept]] table: a finding of `scan` that the author has looked at. Empty fields match anything.
struct Acceptance {
  std::string kind;
  std::string pass;
  std::string file;
  int line = 0;
  std::string reason;
  Place place;
};

struct SceneDocument;

/// Copies are cheap and share their pixels and passes.
struct Scene {
  std::filesystem::path path;
  Size size;
  float time = 0;
  /// Steps a second, for `previous = true`.
  float rate = 0;
  ImageId output = 0;
  /// Both are indexed by ImageId.
  std::vector<ImageInfo> images;
  std::vector<ImageUse> uses;
  std::vector<ScenePass> passes;
  std::vector<Acceptance> accepted;
  std::vector<std::filesystem::path> image_files;
  std::shared_ptr<const SceneDocument> document;

  /// Throws an Error that suggests a name.
  [[nodiscard]] ImageId find_image(std::string_view name) const;
  [[nodiscard]] Camera camera(float at_time, Size target) const;
  /// Throws if the file is one that the scene reads, as `wall.png` beside `wall.toml` may well be.
  void refuse_to_replace_input(const std::filesystem::path& file) const;
};

/// Throws an Error that starts with `file:line:column`.
Scene load_scene(const std::filesystem::path& path, std::span<const Stage> stages,
                 const LoadOptions& options = {});
/// As if `text` were in the file at `path`.
Scene parse_scene(std::string_view text, const std::filesystem::path& path, std::span<const Stage> stages,
                  const LoadOptions& options = {});

/// Files stay as they are; a folder gives the .toml files under it, sorted. Throws if one has none.
std::vector<std::filesystem::path> find_scenes(std::span<const std::filesystem::path> paths);

}  // namespace assay
