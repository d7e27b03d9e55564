// Assay as a library: render a scene into memory, and judge a frame from your own GPU against it.
// Every failure is an assay::Error, or std::bad_alloc. Nothing prints or exits, and the caller's
// floating-point state neither changes nor matters. One thread at a time may use an object.
#pragma once

#include <assay/error.hpp>
#include <assay/frame.hpp>
#include <assay/scene_builder.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace assay {

/// What the command line's scene options say.
struct Settings {
  /// Both 0 keeps the scene's own size.
  int width = 0;
  int height = 0;
  std::optional<float> time;
  /// Each as for --set, such as "pass.boom.wave.0.radius=2".
  std::vector<std::string> set;
  /// Your own pixels in place of the named images, such as a pass's captured input.
  std::map<std::string, FrameView> inputs;
  Profile profile = Profile::ideal;
  /// 0 means every core.
  int threads = 0;
  /// Bytes for a frame. 0 means the default, 8 GiB.
  std::uint64_t max_memory = 0;
};

/// What Reference::validate looks at, and what it assumes of the GPU.
struct Criteria {
  /// The image or pass that the frame shows. Empty means the scene's output.
  std::string image;
  bool ignore_alpha = false;
  /// x, y, width and height, from the top left.
  std::optional<std::array<int, 4>> region;
  /// Pixels are ignored where this is black or fully transparent.
  std::optional<FrameView> mask;
  /// How many pixels may be beyond any bound, as after a division by what may be 0.
  std::int64_t allowed_unbounded = 0;
  /// Vulkan's subPixelPrecisionBits, subTexelPrecisionBits and mipmapPrecisionBits.
  int subpixel_bits = 8;
  int subtexel_bits = 8;
  int mipmap_bits = 6;
  /// If not empty, a failure writes a self-contained HTML report here.
  std::filesystem::path report;
};

struct Verdict {
  bool passed = false;
  /// Pixels with a value that no conforming GPU gives.
  std::int64_t outside_pixels = 0;
  std::int64_t unbounded_pixels = 0;
  /// A few lines: the counts, the worst pixel, and the likely cause.
  std::string explanation;
};

/// A loaded scene, and the CPU renderer that draws it.
class ASSAY_API Reference {
 public:
  static Reference load(const std::filesystem::path& scene, const Settings& settings = {});
  /// From TOML text, such as SceneBuilder::toml(). Paths in it start at `folder`.
  static Reference parse(std::string_view toml, const Settings& settings = {},
                         const std::filesystem::path& folder = {});

  Reference(Reference&& other) noexcept;
  Reference& operator=(Reference&& other) noexcept;
  ~Reference();

  /// The moment that render and validate draw, in seconds. Rendering forward in time repeats no step.
  void set_time(float seconds);
  /// An image by name; empty means the scene's output.
  Frame render(std::string_view image = {});
  /// Judges each pixel against the range of values that the scene's maths allows there.
  [[nodiscard]] Verdict validate(const FrameView& frame, const Criteria& criteria = {}) const;

 private:
  struct State;
  explicit Reference(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace assay
