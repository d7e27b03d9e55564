// A triangle's varyings and depth over a block of pixels, each with the error that moving the pixel brings.
#pragma once

#include <utility>

#include "pipeline/envelope/chunk.hpp"
#include "pipeline/envelope/storage.hpp"

namespace assay::envelope {

/// From a square block's corner to the centres of its pixels.
ASSAY_INLINE Native change_within(const Plane& plane, int element) {
  const Vec2<Native> centre = Layout::centre(BlockShape::square, element);
  return fma(centre.x, Native(static_cast<float>(plane.per_x)), centre.y * static_cast<float>(plane.per_y));
}

ASSAY_INLINE Native plane_at(const Plane& plane, const Spot& spot) {
  return change_within(plane, spot.element) + static_cast<float>(plane.at(spot.x, spot.y));
}

ASSAY_INLINE Interval loosely_at(const ScreenValue& value, const Spot& spot) {
  return widen(Interval::point(plane_at(value.plane, spot)), value.error);
}

/// A covered pixel is inside the snapped triangle, so only the unsnapped one can take it past `limits`.
ASSAY_INLINE Interval keep_within(Range limits, const Interval& snapped, const Interval& unsnapped) {
  return {smaller(larger(limits.low, snapped.low), unsnapped.low),
          larger(smaller(limits.high, snapped.high), unsnapped.high)};
}

ASSAY_INLINE Native unsnapped_share(const Triangle& triangle, Mask<Native> covered) {
  return select(covered, Native(triangle.unsnapped_share), Native(1.0F));
}

/// Of the triangle itself, in the lanes that it may cover.
ASSAY_INLINE Interval within(const Triangle& triangle, const ScreenValue& value, const Spot& spot,
                             Mask<Native> covered) {
  const Interval middle = Interval::point(plane_at(value.plane, spot));
  return keep_within(value.limits, widen(middle, value.error),
                     widen(middle, unsnapped_share(triangle, covered) * value.error));
}

class Interpolator {
 public:
  explicit Interpolator(const Job& job)
      : kinds_(job.draw.shader->varyings),
        groups_((kinds_.size() + lanes<Native> - 1) / lanes<Native>),
        target_(job.target.size()) {
    for (std::size_t k = 0; k < kinds_.size(); ++k)
      by_kind_[static_cast<int>(kinds_[k].interpolation)].push_back(k);
  }

  void begin(const Chunk& chunk, const Triangle& triangle) {
    triangle_ = &triangle;
    using Access = LaneAccess<Native>;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const auto at = make_vec<Interval, 3>([&](int corner) ASSAY_INLINE_LAMBDA {
        const std::size_t first = triangle.vertices[corner] * kinds_.size() + group * lanes<Native>;
        return Interval(Access::load(&chunk.varyings[0][first]), Access::load(&chunk.varyings[1][first]));
      });
      const Interval spread = hull(at.x, hull(at.y, at.z));
      const Native extra =
          triangle.overshoot.value_or(0) * (spread.high - spread.low) + rounding * magnitude(spread);
      const Interval limits = unbounded_where(!is_finite(spread), widen(spread, extra));
      Slopes& slopes = groups_[group];
      Access::store(at.x.low, slopes.flat_low.data());
      Access::store(at.x.high, slopes.flat_high.data());
      Access::store(limits.low, slopes.low.data());
      Access::store(limits.high, slopes.high.data());
      Access::store(midpoint(at.x), slopes.first.data());
      Access::store(midpoint(at.y) - midpoint(at.x), slopes.to_second.data());
      Access::store(midpoint(at.z) - midpoint(at.x), slopes.to_third.data());
      Access::store(magnitude(spread), slopes.size.data());
      const Native of_w = triangle.w_error * (spread.high - spread.low);
      ASSAY_UNROLL
      for (int corner = 0; corner < 3; ++corner)
        Access::store((at[corner].high - at[corner].low) * 0.5F + of_w, slopes.errors[corner].data());
    }
  }

  /// Sets the lanes `wanted` of `out`. `placement` is null if it is unknown.
  void interpolate(const Spot& spot, const Placement* placement, Mask<Native> covered, Mask<Native> wanted,
                   Interval* out) const {
    const Weights on_screen = screen_weights(spot);
    const Shifts shift = shifts(spot, placement, on_screen, covered);
    if (!of_kind(Interpolation::perspective).empty())
      interpolate_kind(Interpolation::perspective, perspective_weights(spot), shift, wanted, out);
    if (!of_kind(Interpolation::linear).empty())
      interpolate_kind(Interpolation::linear, on_screen, shift, wanted, out);
    for (const std::size_t k : of_kind(Interpolation::flat)) {
      const Slopes& slopes = groups_[k / lanes<Native>];
      out[k] =
          pick(wanted, {slopes.flat_low[k % lanes<Native>], slopes.flat_high[k % lanes<Native>]}, out[k]);
    }
  }

 private:
  /// Of a plane equation in binary32, relative to the size of its terms.
  static constexpr float rounding = 4 * ulp;

  /// Of as many varyings as a vector has lanes.
  struct Slopes {
    using Each = std::array<float, lanes<Native>>;
    Each flat_low, flat_high;
    Each low, high;  // over the triangle
    Each first, to_second, to_third;
    std::array<Each, 3> errors;  // at the vertices
    Each size;
  };

  /// The barycentric weights of the second and the third vertex, and their most change for a pixel's move.
  struct Weights {
    Vec2<Native> value, across, down;
    /// The share by which the change may fall short of that.
    Native shortfall;
    Native rounding;

    /// The largest that each of the three weights may be, once the vertices have moved.
    [[nodiscard]] ASSAY_INLINE Vec3<Native> heaviest(const Triangle& triangle) const {
      const auto most = [&](Native weight, Native per_x, Native per_y) ASSAY_INLINE_LAMBDA {
        return fma(abs(per_x), Native(triangle.shift[0]),
                   fma(abs(per_y), Native(triangle.shift[1]), abs(weight)));
      };
      return {most(1.0F - value.x - value.y, across.x + across.y, down.x + down.y),
              most(value.x, across.x, down.x), most(value.y, across.y, down.y)};
    }
  };

  /// Moving the vertices is the same as moving the pixel back by this much, along one axis.
  struct Shift {
    Native snap, snap_error, unsnapped_error;
  };

  struct Shifts {
    Shift x, y;
    Placement::Kind kind;
  };

  /// Each vertex's error counts for as much as its weight.
  [[nodiscard]] ASSAY_INLINE Shifts shifts(const Spot& spot, const Placement* placement,
                                           const Weights& on_screen, Mask<Native> covered) const {
    const Vec3<Native> heaviest = on_screen.heaviest(*triangle_);
    const auto weighted = [&](const std::array<float, 3>& errors) ASSAY_INLINE_LAMBDA {
      return fma(heaviest.x, Native(errors[0]), fma(heaviest.y, Native(errors[1]), heaviest.z * errors[2]));
    };
    const auto along = [&](int axis, int size) ASSAY_INLINE_LAMBDA {
      const Native most = triangle_->shift[axis];
      const Native most_unsnapped = most * unsnapped_share(*triangle_, covered);
      if (placement == nullptr) return Shift{0.0F, most, most_unsnapped};
      const Displacement& own = placement->axes[axis];
      const Displacement& other = placement->axes[1 - axis];
      const Native drift = plane_drift * static_cast<float>(size);
      // The errors also change which point of the snapped triangle is at the pixel.
      const auto of_own = static_cast<float>(std::abs(1 - (axis == 0 ? own.snap.per_x : own.snap.per_y)));
      const auto of_other = static_cast<float>(std::abs(axis == 0 ? own.snap.per_y : own.snap.per_x));
      const Native error = weighted(own.snapped_errors) * of_own + weighted(other.snapped_errors) * of_other;
      const Interval snap =
          confine(widen(Interval::point(plane_at(own.snap, spot)), error + drift), {-most, most});
      return Shift{(snap.high + snap.low) * 0.5F, (snap.high - snap.low) * 0.5F,
                   smaller(weighted(own.unsnapped_errors) + drift, most_unsnapped)};
    };
    return {along(0, target_.width), along(1, target_.height),
            placement != nullptr ? placement->kind : Placement::Kind::either};
  }

  [[nodiscard]] const std::vector<std::size_t>& of_kind(Interpolation kind) const {
    return by_kind_[std::to_underlying(kind)];
  }

  ASSAY_INLINE void interpolate_kind(Interpolation kind, const Weights& at, const Shifts& shift,
                                     Mask<Native> wanted, Interval* out) const {
    const bool has_gradients = !triangle_->overshoot;
    const auto& [x, y, placed] = shift;
    const Vec2<Native> snapped = at.value - at.across * x.snap - at.down * y.snap;
    const Vec2<Native> snap_error = {fma(abs(x.snap), at.shortfall, x.snap_error),
                                     fma(abs(y.snap), at.shortfall, y.snap_error)};
    const Vec3<Native> heaviest = at.heaviest(*triangle_);
    for (const std::size_t k : of_kind(kind)) {
      const Slopes& slopes = groups_[k / lanes<Native>];
      const std::size_t i = k % lanes<Native>;
      Interval value(slopes.low[i], slopes.high[i]);
      if (has_gradients) {
        const auto change = [&](const Vec2<Native>& by) ASSAY_INLINE_LAMBDA {
          return fma(by.x, Native(slopes.to_second[i]), by.y * slopes.to_third[i]);
        };
        const Vec2<Native> steepness = {abs(change(at.across)), abs(change(at.down))};
        const auto around = [&](const Vec2<Native>& weights, Native across, Native down) ASSAY_INLINE_LAMBDA {
          return widen(Interval::point(slopes.first[i] + change(weights)),
                       fma(steepness.x, across, steepness.y * down));
        };
        Native error = at.rounding * slopes.size[i];
        ASSAY_UNROLL
        for (int corner = 0; corner < 3; ++corner)
          error = fma(heaviest[corner], Native(slopes.errors[corner][i]), error);
        const Interval if_snapped = around(snapped, snap_error.x, snap_error.y);
        const Interval if_unsnapped = around(at.value, x.unsnapped_error, y.unsnapped_error);
        switch (placed) {
          case Placement::Kind::snapped: value = confine(if_snapped, value); break;
          case Placement::Kind::unsnapped: value = if_unsnapped; break;
          default: value = keep_within({slopes.low[i], slopes.high[i]}, if_snapped, if_unsnapped);
        }
        value = widen(value, error);
      }
      out[k] = pick(wanted, value, out[k]);
    }
  }

  [[nodiscard]] ASSAY_INLINE Weights screen_weights(const Spot& spot) const {
    Weights weights{.shortfall = 0.0F, .rounding = 2 * rounding};
    for (int i = 0; i < 2; ++i) {
      const Plane& plane = triangle_->weights[i + 1];
      const float w = triangle_->w[i + 1];
      weights.value[i] = plane_at(plane, spot) * w;
      weights.across[i] = static_cast<float>(plane.per_x) * w;
      weights.down[i] = static_cast<float>(plane.per_y) * w;
    }
    return weights;
  }

  [[nodiscard]] ASSAY_INLINE Weights perspective_weights(const Spot& spot) const {
    const ScreenValue& sum = triangle_->inverse_w;
    const auto sum_x = static_cast<float>(sum.plane.per_x);
    const auto sum_y = static_cast<float>(sum.plane.per_y);
    const Native inverse_w = plane_at(sum.plane, spot);
    const Native w = 1.0F / inverse_w;
    const Native farthest_w = 1.0F / larger(inverse_w - sum.error, inverse_w * 0x1p-10F);
    // Towards the horizon, 1 / w is a small difference of large terms.
    Weights weights{
        .shortfall = abs(w) * (2 * sum.error),
        .rounding = (2.0F + abs(w) * (abs(sum_x) * target_.width + abs(sum_y) * target_.height)) * rounding};
    for (int i = 0; i < 2; ++i) {
      const Plane& plane = triangle_->weights[i + 1];
      weights.value[i] = plane_at(plane, spot) * w;
      weights.across[i] = (static_cast<float>(plane.per_x) - weights.value[i] * sum_x) * farthest_w;
      weights.down[i] = (static_cast<float>(plane.per_y) - weights.value[i] * sum_y) * farthest_w;
    }
    return weights;
  }

  std::span<const Varying> kinds_;
  std::array<std::vector<std::size_t>, 3> by_kind_;
  std::vector<Slopes> groups_;
  Size target_;
  const Triangle* triangle_ = nullptr;
};

}  // namespace assay::envelope
