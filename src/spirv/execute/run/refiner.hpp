// A user's shader over Interval, with a closer look at the pixels that plain ranges serve badly.
// Where a `floor` may be either of two numbers, each is followed to the end. Pixels that are still wide
// are shaded again over Affine.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <ranges>

#include "spirv/execute/run/paths.hpp"

namespace assay::spirv {

class Refiner final : public Program<Interval> {
 public:
  /// A pixel must not need its neighbours, and its colour must be all that it gives.
  static bool suits(const Draw& draw) {
    return !draw.needs_quads() && !draw.shader->discards && !draw.shader->writes_depth;
  }

  Refiner(const Draw& draw, const Texture<Interval>* textures)
      : draw_(draw),
        stages_(draw.shader->executable->refined()),
        vertex_(stages_.vertex, draw, textures, true),
        // A loop in doubt would only waste turns on bounds that the second look replaces.
        ranges_(stages_.fragment, draw, textures, stages_.fragment.feedback > 0 ? 1 : most_doubtful_turns),
        textures_(textures, textures + draw.textures.size()) {}

  void shade(const VertexBatch<Interval>& batch) override { vertex_.run(batch); }

  void shade(const FragmentBatch<Interval>& batch) override {
    paths_.pixels.clear();
    ranges_.begin(batch, paths_);
    ranges_.finish(batch, paths_);
    update(batch, [](Range /*first_path*/, Range all) { return all; });
    // Only these have errors to which a symbol is given.
    if (stages_.fragment.feedback > 0 || !draw_.shader->varyings.empty()) look_closer(batch);
  }

 private:
  /// Once stored in 8 bits, a range this wide may span more than 4 codes.
  static constexpr float wide = 3.8F / 255;
  /// A range is cut into `pieces` in each round, until one pixel has too many that are unbounded.
  static constexpr int pieces = 8;
  static constexpr int most_rounds = 4;
  static constexpr int most_open_pieces = 16;

  void look_closer(const FragmentBatch<Interval>& batch) {
    paths_.pixels.clear();
    for (std::size_t i = 0; i < batch.fragments.size(); ++i) {
      const Fragment<Interval>& fragment = batch.fragments[i];
      Mask<Native> narrow(true);
      for (int c = 0; c < 4; ++c) {
        const Interval& channel = fragment.color[c];
        narrow = narrow && channel.high - channel.low <= larger(abs(channel).low, 1.0F) * wide;
      }
      for (std::uint32_t bits = mask_bits(fragment.live.maybe && !narrow); bits != 0; bits &= bits - 1)
        paths_.pending.push_back(paths_.add(static_cast<int>(i) * lanes<Native> + std::countr_zero(bits)));
    }
    if (paths_.pending.empty()) return;
    // Those that left a loop in time have few turns to take, and should not share vectors with the others.
    std::stable_partition(paths_.pending.begin(), paths_.pending.end(), [&](const Paths::Path& path) {
      const int index = paths_.pixels[path.pixel].index;
      return is_nan(range_in(batch.fragments[index / lanes<Native>].color.x, index % lanes<Native>).low);
    });
    if (!forms_) forms_.emplace(stages_.fragment, draw_, textures_.data(), most_doubtful_turns);
    forms_->finish(batch, paths_);
    if (stages_.fragment.feedback > 0) cut_unbounded(batch);
    // Both hold, unless one is unbounded.
    update(batch, [](Range first, Range second) {
      if (!(second.low <= second.high)) return first;
      return first.low <= first.high ? Range{larger(first.low, second.low), smaller(first.high, second.high)}
                                     : second;
    });
  }

  static bool is_unbounded(const Paths::Pixel& pixel) {
    return std::ranges::any_of(pixel.color, [](Range range) { return !(range.low <= range.high); });
  }

  /// What follows a loop may need its result in narrower pieces than the loop can give it in.
  void cut_unbounded(const FragmentBatch<Interval>& batch) {
    // If even one point of the range is unbounded, as after a sine hash, no piece can do better.
    Paths points;
    for (const Paths::Pixel& pixel : paths_.pixels | std::views::filter(is_unbounded))
      points.pending.push_back(points.add(pixel.index, {0.5F, 0.5F}));
    forms_->finish(batch, points);
    std::map<int, ColorRanges> hulls;
    std::vector<Paths::Pixel> open;
    for (const Paths::Pixel& point : points.pixels | std::views::filter(std::not_fn(is_unbounded))) {
      hulls[point.index] = point.color;
      open.push_back({point.index, {0, 1}});
    }
    for (int round = 1; !open.empty(); ++round) {
      const Paths parts = shade_pieces(batch, std::exchange(open, {}));
      std::map<int, int> counts;
      for (const Paths::Pixel& piece : parts.pixels) counts[piece.index] += is_unbounded(piece) ? 1 : 0;
      for (const Paths::Pixel& piece : parts.pixels) {
        if (is_unbounded(piece) && round < most_rounds && counts[piece.index] <= most_open_pieces) {
          open.push_back(piece);
        } else {
          ColorRanges& hull = hulls[piece.index];
          for (int c = 0; c < 4; ++c) hull[c] = joined(hull[c], piece.color[c]);
        }
      }
    }
    for (Paths::Pixel& pixel : paths_.pixels) {
      if (hulls.contains(pixel.index)) pixel.color = hulls[pixel.index];
    }
  }

  Paths shade_pieces(const FragmentBatch<Interval>& batch, std::span<const Paths::Pixel> wholes) {
    Paths parts;
    for (const auto& [index, part, color] : wholes) {
      const float length = (part.high - part.low) / pieces;
      for (int i = 0; i < pieces; ++i)
        parts.pending.push_back(parts.add(index, {part.low + length * static_cast<float>(i),
                                                  part.low + length * static_cast<float>(i + 1)}));
    }
    forms_->finish(batch, parts);
    return parts;
  }

  void update(const FragmentBatch<Interval>& batch, const auto& combined) const {
    for (const auto& [index, part, color] : paths_.pixels) {
      for (int c = 0; c < 4; ++c) {
        Interval& channel = batch.fragments[index / lanes<Native>].color[c];
        const Range range = combined(range_in(channel, index % lanes<Native>), color[c]);
        // Which zero a hull keeps depends on the order of the paths.
        set_range(channel, index % lanes<Native>, {range.low + 0.0F, range.high + 0.0F});
      }
    }
  }

  const Draw& draw_;
  const Stages& stages_;
  StageRunner<Interval> vertex_;
  PathRunner<Interval> ranges_;
  std::vector<Texture<Affine>> textures_;
  std::optional<PathRunner<Affine>> forms_;
  Paths paths_;
};

}  // namespace assay::spirv
