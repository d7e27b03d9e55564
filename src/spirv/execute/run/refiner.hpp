// A user's shader over Interval, with a closer look at the pixels that plain ranges serve badly.
// Where a `floor` may be either of two numbers, each is followed to the end. Pixels that are still wide
// are shaded again over Affine.
#pragma once

#include <map>
#include <optional>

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
  /// A range is cut into `pieces` in each round. The limits bound the work for a batch that is past help.
  static constexpr int pieces = 8;
  static constexpr int most_rounds = 4;
  static constexpr std::size_t most_pieces = 1'024;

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

  /// What follows a loop may need its result in narrower pieces than the loop can give it in.
  void cut_unbounded(const FragmentBatch<Interval>& batch) {
    const auto is_unbounded = [](const Paths::Pixel& pixel) {
      return std::ranges::any_of(pixel.color, [](Range range) { return !(range.low <= range.high); });
    };
    std::vector<Paths::Pixel> open;
    std::copy_if(paths_.pixels.begin(), paths_.pixels.end(), std::back_inserter(open), is_unbounded);
    if (open.empty()) return;
    std::map<int, ColorRanges> hulls;
    const auto include = [&](const Paths::Pixel& piece) {
      ColorRanges& hull = hulls.try_emplace(piece.index, piece.color).first->second;
      for (int c = 0; c < 4; ++c) hull[c] = joined(hull[c], piece.color[c]);
    };
    for (int round = 0; round < most_rounds && !open.empty() && open.size() * pieces <= most_pieces;
         ++round) {
      Paths parts;
      for (const auto& [index, part, color] : std::exchange(open, {})) {
        const float length = (part.high - part.low) / pieces;
        for (int i = 0; i < pieces; ++i)
          parts.pending.push_back(parts.add(index, {part.low + length * static_cast<float>(i),
                                                    part.low + length * static_cast<float>(i + 1)}));
      }
      forms_->finish(batch, parts);
      for (const Paths::Pixel& piece : parts.pixels)
        is_unbounded(piece) ? open.push_back(piece) : include(piece);
    }
    std::for_each(open.begin(), open.end(), include);
    for (Paths::Pixel& pixel : paths_.pixels) {
      if (hulls.contains(pixel.index)) pixel.color = hulls[pixel.index];
    }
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
