// Plays a scene on any backend. It keeps the images that persist and the last step, so a sequence costs
// no more than its frames, and it starts again from step 0 when time goes back.
#pragma once

#include "scene/scene.hpp"

namespace assay {

/// Whether the draw sets every pixel of its target, whatever was there. The target is then not cleared.
bool overwrites_target(const Draw& draw);

class Player {
 public:
  /// Creates the scene's images on the backend, which must outlive the player.
  Player(Scene scene, Backend& backend);

  /// Issues the steps that are due, then the frame. Does not wait for the backend.
  void draw(float time);
  /// Draws, and reads the scene's output. The reference holds until the next draw.
  const Image& render(float time);

  [[nodiscard]] const Scene& scene() const { return scene_; }

 private:
  /// A count of steps that says the images must start again: at first, and after an error.
  static constexpr std::int64_t unstarted = std::numeric_limits<std::int64_t>::max();

  void advance_feedback(float time);
  void run_steps(std::size_t index, float time);
  void run_passes(float time, bool feedback_only);
  [[nodiscard]] Moment moment(const ScenePass& pass, float time) const;
  /// Counts the triangles of the pass's draws, and clears what they are the first to use.
  void prepare(const ScenePass& pass, std::size_t first_draw, std::uint64_t& triangles);
  void mark_stale(Lifetime lifetime);
  void clear_if_stale(ImageId image);

  Scene scene_;
  Backend& backend_;
  std::vector<Draw> draws_;
  /// For each image: it must be cleared before its next use.
  std::vector<bool> stale_;
  /// Targets that are read with `previous = true`.
  std::vector<ImageId> fed_back_;
  /// For each pass with a rate, and for the passes that feed back.
  std::vector<std::int64_t> steps_done_;
  std::int64_t feedback_steps_done_ = unstarted;
  /// Of the whole frame that the targets hold, if they hold one.
  std::optional<float> drawn_time_;
};

}  // namespace assay
