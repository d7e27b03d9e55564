// What an effect gives the scene loader: its keys, and a Pass that turns them into draws.
// Passes never clear. A target, depth buffer or helper image is cleared before its first use in a frame,
// and a helper image also before its first use in a step.
#pragma once

#include <optional>

#include "frame/backend.hpp"
#include "scene/camera.hpp"
#include "scene/value.hpp"

namespace assay {

struct Moment {
  float time = 0;  // seconds
  /// In Pass::step, the step's number, from 0. In Pass::frame, the last step at or before `time`, at the
  /// pass's own rate if it has one and otherwise at the scene's. For a pass that feeds back, the number of
  /// steps strictly before `time`.
  std::int64_t step = 0;
  /// Steps a second.
  float rate = 0;
  /// With the aspect of the pass's target.
  Camera camera;

  /// When step n runs.
  [[nodiscard]] float time_of(std::int64_t n) const {
    return static_cast<float>(static_cast<double>(n) / rate);
  }
};

/// The last step at or before `time`; -1 before the first.
std::int64_t last_step_at(float time, float rate);

/// Its draws depend on the Moment alone, so that a frame is the same by itself or in a sequence.
class Pass {
 public:
  virtual ~Pass() = default;
  virtual void frame(const Moment& now, std::vector<Draw>& draws) const = 0;
  /// After PassSetup::persist, runs for each step up to a frame's time, before frame(). It may read files,
  /// patterns and the pass's own images.
  virtual void step(const Moment& /*now*/, std::vector<Draw>& /*draws*/) const {}
};

/// The scene being loaded, as one pass sees it. It is gone once Stage::make returns.
/// What allocates is held to the limits first.
class PassSetup {
 public:
  virtual ~PassSetup() = default;

  /// The pass's table.
  [[nodiscard]] virtual Value keys() const = 0;
  /// The table of the pass that a text value names, be it earlier or later.
  [[nodiscard]] virtual Value keys_of(const Value& pass_name) const = 0;
  /// The tables of all passes, in order.
  [[nodiscard]] virtual std::vector<Value> all_keys() const = 0;
  /// A draw with the pass's name, target and blend filled in.
  [[nodiscard]] virtual Draw draw() const = 0;
  [[nodiscard]] virtual ImageInfo image(ImageId image) const = 0;

  /// Declares an input, from a param::texture. Throws if it is unknown, the target, or not yet written.
  virtual TextureBinding texture(const Value& texture) = 0;
  /// Looks up an image by a text value without reading it, as for its size.
  [[nodiscard]] virtual ImageId find_image(const Value& name) const = 0;
  /// From a param::model. Passes that name the same model share it.
  virtual std::shared_ptr<const Mesh> mesh(const Value& model) = 0;

  /// The depth buffer that all passes into this target share, cleared to 1.
  virtual ImageId depth() = 0;
  /// An image of the pass's own, such as a mip level; its name gets the pass's as a prefix. With
  /// `content` it is constant. Otherwise it is cleared to `clear`, or to 1 if it is a depth buffer.
  virtual ImageId add_image(ImageInfo info, const Color& clear = {0, 0, 0, 0}) = 0;
  /// Makes the target persist, written by step() at `rate` steps a second from time 0. Returns the image
  /// that holds the step before, which starts as the target's clear colour. A step draws the whole target.
  virtual ImageId persist(float rate) = 0;

  /// Counts towards the frame's limits; call before building a large mesh. `cause` is blamed.
  virtual void reserve(const Value& cause, std::uint64_t triangles, std::uint64_t bytes) = 0;

  /// The earlier passes that an image's pixels come from, directly or through other images, latest first.
  /// They live as long as this pass; use dynamic_cast to read what one publishes.
  [[nodiscard]] virtual std::vector<const Pass*> upstream(ImageId image) const = 0;
};

struct Stage {
  std::string name;
  std::string help;
  /// Besides `stage`, `name`, `target` and `blend`, which every pass has.
  std::vector<Parameter> parameters;
  std::unique_ptr<Pass> (*make)(PassSetup& setup) = nullptr;

  std::string blend = "replace";
  /// For a target whose own table does not say. The first pass into it decides.
  Format target_format = Format::rgba8;
  std::optional<Size> target_size;
};

/// For Stage::make.
template <class P>
std::unique_ptr<Pass> make_pass(PassSetup& setup) {
  return std::make_unique<P>(setup);
}

}  // namespace assay
