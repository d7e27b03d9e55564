// Shades chosen pixels of a batch again, once for each way that their doubtful choices can fall.
#pragma once

#include <cstring>

#include "pipeline/envelope/affine_texture.hpp"
#include "pipeline/envelope/vertex.hpp"
#include "spirv/execute/run/executor.hpp"

namespace assay::spirv {

using envelope::Range;
using ColorRanges = std::array<Range, 4>;

/// Reads and writes one lane of a vector.
template <class T>
ASSAY_INLINE T lane_of(const auto& vector, int lane) {
  T value;
  std::memcpy(&value, reinterpret_cast<const std::byte*>(&vector) + lane * sizeof value, sizeof value);
  return value;
}
ASSAY_INLINE void set_lane(auto& vector, int lane, auto value) {
  std::memcpy(reinterpret_cast<std::byte*>(&vector) + lane * sizeof value, &value, sizeof value);
}
ASSAY_INLINE Range range_in(const Interval& x, int lane) {
  return {lane_of<float>(x.low, lane), lane_of<float>(x.high, lane)};
}
ASSAY_INLINE void set_range(Interval& x, int lane, Range range) {
  set_lane(x.low, lane, range.low);
  set_lane(x.high, lane, range.high);
}

/// Pixels of a batch, and the paths of theirs that are still to be taken.
struct Paths {
  struct Pixel {
    int index = 0;      // in the batch
    Range part;         // as in Choices
    ColorRanges color;  // the hull of the paths so far
  };
  struct Path {
    std::size_t pixel = 0;
    std::uint32_t bits = 0;
    /// The bit of the first choice whose other side no path takes yet.
    std::uint32_t open = 1;
  };

  std::vector<Pixel> pixels;
  std::vector<Path> pending;

  /// Returns its first path.
  Path add(int index, Range part = {0, 1}) {
    constexpr Range none = {infinity, -infinity};
    pixels.push_back({index, part, {none, none, none, none}});
    return {pixels.size() - 1};
  }

  /// Takes in what a path gave in this lane, and queues the other side of each new choice that it made.
  template <class F>
  void finish(Path path, const Fragment<F>& fragment, const Choices<F>& choices, int lane) {
    for (int c = 0; c < 4; ++c) {
      Range& color = pixels[path.pixel].color[c];
      color = joined(color, range_in(fragment.color[c], lane));
    }
    for (std::uint32_t bit = path.open; bit < lane_of<std::uint32_t>(choices.next, lane); bit *= 2)
      pending.push_back({path.pixel, path.bits | bit, 2 * bit});
  }
};

/// Runs a fragment stage that has been given refinements.
template <class F>
class PathRunner {
 public:
  PathRunner(const Code& code, const Draw& draw, const Texture<F>* textures, int doubtful_turns)
      : runner_(code, draw, textures, false),
        varying_count_(draw.shader->varyings.size()),
        gives_symbols_(code.feedback == 0),
        choices_(capacity / lanes<F>) {
    runner_.machine.doubtful_turns = doubtful_turns;
  }

  /// Takes every pixel's first path in place, and notes the pixels that have more.
  void begin(const FragmentBatch<F>& batch, Paths& paths) {
    choices_.assign(std::max(choices_.size(), batch.fragments.size()), {0U, 1U, F(0.0F, 1.0F)});
    run(batch);
    for (std::size_t i = 0; i < batch.fragments.size(); ++i) {
      for (std::uint32_t bits = mask_bits(choices_[i].next != 1U); bits != 0; bits &= bits - 1) {
        const int lane = std::countr_zero(bits);
        paths.finish(paths.add(static_cast<int>(i) * lanes<F> + lane), batch.fragments[i], choices_[i], lane);
      }
    }
  }

  /// Takes all pending paths, packed into as few vectors as they fill.
  void finish(const FragmentBatch<Interval>& source, Paths& paths) {
    while (!paths.pending.empty()) {
      const auto count = static_cast<int>(std::min(paths.pending.size(), capacity));
      taken_.assign(paths.pending.end() - count, paths.pending.end());
      paths.pending.resize(paths.pending.size() - count);
      const std::size_t elements = (count + block_pixels - 1) / block_pixels * block_vectors<F>;
      fragments_.resize(std::max(fragments_.size(), elements));
      varyings_.resize(fragments_.size() * varying_count_);
      for (std::size_t i = 0; i < elements; ++i) pack(source, paths, i);
      run(FragmentBatch<F>{source.shape, std::span(fragments_).first(elements), varyings_.data(),
                           source.inverse_size});
      for (int i = 0; i < count; ++i)
        paths.finish(taken_[i], fragments_[i / lanes<F>], choices_[i / lanes<F>], i % lanes<F>);
    }
  }

 private:
  static constexpr std::size_t capacity = std::size_t{batch_blocks} * block_pixels;

  void run(const FragmentBatch<F>& batch) {
    runner_.machine.choices = choices_.data();
    runner_.run(batch);
  }

  /// Spare lanes repeat the last path, so that they cost no slow case.
  void pack(const FragmentBatch<Interval>& source, const Paths& paths, std::size_t element) {
    Fragment<F>& fragment = fragments_[element];
    F* varyings = varyings_.data() + element * varying_count_;
    std::array<std::uint32_t, 3> masks{};  // live, surely front, maybe front
    for (int lane = 0; lane < lanes<F>; ++lane) {
      const std::size_t place = element * lanes<F> + lane;
      const Paths::Path& path = taken_[std::min(place, taken_.size() - 1)];
      const int from = paths.pixels[path.pixel].index / lanes<F>;
      const int from_lane = paths.pixels[path.pixel].index % lanes<F>;
      const Fragment<Interval>& old = source.fragments[from];
      const auto copy = [&](const Interval& value, Interval& out) {
        set_range(out, lane, range_in(value, from_lane));
      };
      copy(old.coord.x, fragment.coord.x);
      copy(old.coord.y, fragment.coord.y);
      copy(old.depth, fragment.depth);
      copy(old.inverse_w, fragment.inverse_w);
      for (std::size_t k = 0; k < varying_count_; ++k)
        copy(source.varyings[from * varying_count_ + k], varyings[k]);
      set_lane(choices_[element].bits, lane, path.bits);
      set_range(choices_[element].part, lane, paths.pixels[path.pixel].part);
      masks[0] |= (place < taken_.size() ? 1U : 0U) << lane;
      masks[1] |= (mask_bits(old.front_facing.sure) >> from_lane & 1) << lane;
      masks[2] |= (mask_bits(old.front_facing.maybe) >> from_lane & 1) << lane;
    }
    const auto mask = [&](int i) { return LaneAccess<Native>::mask_from_bits(masks[i]); };
    fragment.live = {mask(0), mask(0)};
    fragment.front_facing = {mask(1), mask(2)};
    if constexpr (Correlated<F>) {
      for (F* x : {&fragment.coord.x, &fragment.coord.y, &fragment.depth, &fragment.inverse_w})
        *x = x->range();
      for (F& varying : std::span(varyings, varying_count_)) varying = varying.range();
      for (int symbol = 0; gives_symbols_ && symbol < F::symbols; ++symbol)
        name_widest(std::span(varyings, varying_count_), symbol);
    }
  }

  StageRunner<F> runner_;
  std::size_t varying_count_;
  bool gives_symbols_;  // to the varyings
  std::vector<Choices<F>> choices_;
  std::vector<Paths::Path> taken_;
  std::vector<Fragment<F>> fragments_;
  std::vector<F> varyings_;
};

}  // namespace assay::spirv
