#include "scene/player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/float_environment.hpp"

namespace assay {
namespace {

std::int64_t steps_before(float time, float rate) {
  const std::int64_t last = last_step_at(time, rate);
  return last >= 0 && Moment{.rate = rate}.time_of(last) == time ? last : last + 1;
}

std::int64_t within_step_limit(std::int64_t step, const std::string& where, float time) {
  if (step > limits::scene_steps) {
    fail("{}: time {} is {} steps from the start, past the limit of {}", where, time, step,
         limits::scene_steps);
  }
  return step;
}

}  // namespace

bool overwrites_target(const Draw& draw) {
  return !draw.mesh && !draw.depth && draw.blend.replaces() && !draw.shader->discards;
}

std::int64_t last_step_at(float time, float rate) {
  const Moment clock{.rate = rate};
  auto step = static_cast<std::int64_t>(std::clamp(std::floor(double{time} * rate), -1.0, 1e15));
  if (clock.time_of(step + 1) <= time) ++step;
  return step;
}

Player::Player(Scene scene, Backend& backend)
    : scene_(std::move(scene)),
      backend_(backend),
      stale_(scene_.images.size()),
      steps_done_(scene_.passes.size(), unstarted) {
  for (ImageId id = 0; id < scene_.uses.size(); ++id) {
    if (scene_.uses[id].previous && scene_.uses[id].lifetime == Lifetime::target) fed_back_.push_back(id);
  }
  backend_.create(scene_.images);
}

void Player::draw(float time) {
  const DefaultFloatEnvironment environment;
  if (!std::isfinite(time)) fail("the time must be finite, not {}", time);
  if (!fed_back_.empty()) advance_feedback(time);
  drawn_time_.reset();
  run_passes(time, false);
  drawn_time_ = time;
}

const Image& Player::render(float time) {
  draw(time);
  return backend_.read(scene_.output);
}

// A frame reads the last step strictly before it, so a sequence never needs an earlier time again.
void Player::advance_feedback(float time) {
  const std::int64_t due = within_step_limit(steps_before(time, scene_.rate), scene_.path.string(), time);
  std::int64_t done = std::exchange(feedback_steps_done_, unstarted);
  if (done > due) {
    for (const ImageId id : fed_back_) backend_.clear(*scene_.uses[id].previous, scene_.uses[id].clear);
    drawn_time_.reset();
    done = 0;
  }
  for (; done < due; ++done) {
    // A frame that fell exactly on this step has drawn it already.
    const float step_time = Moment{.rate = scene_.rate}.time_of(done);
    if (std::exchange(drawn_time_, std::nullopt) != step_time) run_passes(step_time, true);
    for (const ImageId id : fed_back_) backend_.swap(id, *scene_.uses[id].previous);
  }
  feedback_steps_done_ = done;
}

void Player::run_steps(std::size_t index, float time) {
  const ScenePass& pass = scene_.passes[index];
  const ImageUse& use = scene_.uses[pass.target];
  const std::int64_t due = within_step_limit(last_step_at(time, *pass.rate), pass.place.text(), time) + 1;
  std::int64_t done = std::exchange(steps_done_[index], unstarted);
  if (done > due) {
    backend_.clear(pass.target, use.clear);
    backend_.clear(*use.previous, use.clear);
    done = 0;
  }
  for (; done < due; ++done) {
    backend_.swap(pass.target, *use.previous);
    mark_stale(Lifetime::helper);
    stale_[pass.target] = true;
    draws_.clear();
    Moment now = moment(pass, Moment{.rate = *pass.rate}.time_of(done));
    now.step = done;
    pass.pass->step(now, draws_);
    std::uint64_t triangles = 0;
    prepare(pass, 0, triangles);
    backend_.draw_all(draws_, DepthAfter::spent);
  }
  steps_done_[index] = done;
}

void Player::run_passes(float time, bool feedback_only) {
  for (std::size_t p = 0; p < scene_.passes.size(); ++p) {
    if (scene_.passes[p].rate) run_steps(p, time);
  }
  mark_stale(Lifetime::target);
  mark_stale(Lifetime::helper);
  std::uint64_t triangles = 0;
  draws_.clear();
  for (auto pass = scene_.passes.begin(); pass != scene_.passes.end(); ++pass) {
    if ((!feedback_only || pass->feeds_back) && !scene_.images[pass->target].content) {
      const std::size_t first = draws_.size();
      pass->pass->frame(moment(*pass, time), draws_);
      prepare(*pass, first, triangles);
    }
    // Only passes into one target share a depth image. Where they follow one another, they are drawn
    // together.
    const auto next = std::ranges::find(pass + 1, scene_.passes.end(), pass->target, &ScenePass::target);
    if (next != scene_.passes.end() && next == pass + 1) continue;
    backend_.draw_all(draws_, next == scene_.passes.end() ? DepthAfter::spent : DepthAfter::kept);
    draws_.clear();
  }
}

Moment Player::moment(const ScenePass& pass, float time) const {
  const float rate = pass.rate.value_or(scene_.rate);
  const std::int64_t step =
      pass.feeds_back && !pass.rate ? steps_before(time, rate) : last_step_at(time, rate);
  return {time, std::max<std::int64_t>(step, 0), rate, scene_.camera(time, scene_.images[pass.target].size)};
}

void Player::prepare(const ScenePass& pass, std::size_t first_draw, std::uint64_t& triangles) {
  const std::span<const Draw> draws = std::span(draws_).subspan(first_draw);
  for (const Draw& draw : draws)
    triangles += draw.mesh ? draw.mesh->triangle_count() * draw.instance_count : 0;
  if (triangles > limits::frame_triangles) {
    fail("{}: with this pass the frame has {} triangles, past the limit of {}", pass.place.text(), triangles,
         limits::frame_triangles);
  }
  for (const Draw& draw : draws) {
    for (const TextureBinding& texture : draw.textures) {
      for (const ImageId level : texture.levels) clear_if_stale(level);
    }
    if (draw.depth) clear_if_stale(*draw.depth);
    if (overwrites_target(draw)) stale_[draw.target] = false;
    clear_if_stale(draw.target);
  }
  clear_if_stale(pass.target);
}

void Player::mark_stale(Lifetime lifetime) {
  for (ImageId id = 0; id < stale_.size(); ++id) {
    if (scene_.uses[id].lifetime == lifetime) stale_[id] = true;
  }
}

void Player::clear_if_stale(ImageId image) {
  if (stale_[image]) backend_.clear(image, scene_.uses[image].clear);
  stale_[image] = false;
}

}  // namespace assay
