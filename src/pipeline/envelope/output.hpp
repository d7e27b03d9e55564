// Shaded intervals into the target: the depth test, blending and storing. A fragment that may be absent
// leaves the hull of what was there and what it would store.
#pragma once

#include "pipeline/envelope/blender.hpp"
#include "pipeline/envelope/job.hpp"

namespace assay::envelope {

class Output {
 public:
  explicit Output(const Job& job)
      : blender_(job.draw.blend),
        replaces_(job.draw.blend.replaces()),
        writes_depth_(job.draw.depth_write),
        envelope_(job.target),
        target_(job.target.bounds()),
        depth_(job.depth != nullptr ? &job.depth->bounds() : nullptr),
        write_color_(
            with_format(job.target.format(), []<Format format>() { return &Output::write_color<format>; })) {}

  [[nodiscard]] bool tests_depth() const { return depth_ != nullptr; }
  /// Only the nearest fragment counts, whenever it comes.
  [[nodiscard]] bool takes_any_order() const { return tests_depth() && writes_depth_ && replaces_; }

  /// The lanes that may pass the depth test.
  [[nodiscard]] ASSAY_INLINE Mask<Native> may_pass(const Spot& spot, const Interval& depth) const {
    return (depth < Surface<Format::r32f>(*depth_, spot).load().x).maybe;
  }

  void write(const Spot& spot, const Vec4<Interval>& color, const Interval& depth, IntervalMask live) const {
    if (tests_depth()) {
      const Surface<Format::r32f> buffer(*depth_, spot);
      Vec4<Interval> stored = buffer.load();
      const Interval incoming = saturate(depth);
      const IntervalMask passes = incoming < stored.x;
      stored.x = select(live, min(incoming, stored.x), stored.x);
      if (writes_depth_) buffer.store(stored, Mask<Native>(true));
      live = live && passes;
    }
    if (!any(live)) return;
    mark_drawn(spot, mask_bits(live.maybe) << (spot.element * lanes<Native>));
    (this->*write_color_)(spot, color, live);
  }

 private:
  void mark_drawn(const Spot& spot, BlockMask pixels) const {
    if (spot.shape == BlockShape::row) return envelope_.mark_drawn(spot.x, spot.y, pixels);
    ASSAY_UNROLL
    for (int row = 0; row < 4; ++row) envelope_.mark_drawn(spot.x, spot.y + row, pixels >> 4 * row & 15);
  }

  template <Format format>
  void write_color(const Spot& spot, const Vec4<Interval>& color, IntervalMask live) const {
    const Surface<format> surface(target_, spot);
    const bool doubtful = any(live.maybe && !live.sure);
    if (replaces_ && !doubtful) return surface.store(surface.rounded(color), live.maybe);
    const Vec4<Interval> stored = surface.load();
    Vec4<Interval> result = replaces_ ? color : blender_.blend_into<format>(color, stored, live.maybe);
    // A blender may work in the target's own precision, and round each of its two products.
    result = surface.rounded(result, replaces_ ? rounding_reach : either_neighbour);
    if (doubtful) result = select(live, result, stored);
    surface.store(result, live.maybe);
  }

  Blender blender_;
  bool replaces_;
  bool writes_depth_;
  Envelope& envelope_;
  std::array<Image, 2>& target_;
  std::array<Image, 2>* depth_;
  void (Output::*write_color_)(const Spot&, const Vec4<Interval>&, IntervalMask) const;
};

}  // namespace assay::envelope
