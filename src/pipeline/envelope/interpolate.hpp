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
ASSAY_INLINE Interval keep_within(const Triangle& triangle, Native middle, Native reach, Range limits,
                                  Mask<Native> covered) {
  const Native unsnapped = reach * select(covered, Native(triangle.unsnapped_share), Native(1.0F));
  return {smaller(larger(limits.low, middle - reach), middle - unsnapped),
          larger(smaller(limits.high, middle + reach), middle + unsnapped)};
}

/// Of the triangle itself, in the lanes that it may cover.
ASSAY_INLINE Interval within(const Triangle& triangle, const ScreenValue& value, const Spot& spot,
                             Mask<Native> covered) {
  return keep_within(triangle, plane_at(value.plane, spot), value.error, value.limits, covered);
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
      ASSAY_UNROLL
      for (int corner = 0; corner < 3; ++corner)
        Access::store((at[corner].high - at[corner].low) * 0.5F, slopes.errors[corner].data());
    }
  }

  /// Sets the lanes `wanted` of `out`.
  void interpolate(const Spot& spot, Mask<Native> covered, Mask<Native> wanted, Interval* out) const {
    if (!of_kind(Interpolation::perspective).empty())
      interpolate_kind(Interpolation::perspective, with_most(perspective_weights(spot)), covered, wanted,
                       out);
    if (!of_kind(Interpolation::linear).empty())
      interpolate_kind(Interpolation::linear, with_most(screen_weights(spot)), covered, wanted, out);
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

  /// The barycentric weights of the second and the third vertex, and how far the triangle's shift moves them.
  struct Weights {
    Vec2<Native> value, across, down;
    Native rounding;
    /// The largest that each of the three weights may be.
    Vec3<Native> most;
  };

  ASSAY_INLINE static Weights with_most(Weights weights) {
    const auto most = [](Native value, Native across, Native down) {
      return abs(value) + abs(across) + abs(down);
    };
    const auto& [value, across, down] = std::tie(weights.value, weights.across, weights.down);
    weights.most = {most(1.0F - value.x - value.y, across.x + across.y, down.x + down.y),
                    most(value.x, across.x, down.x), most(value.y, across.y, down.y)};
    return weights;
  }

  [[nodiscard]] const std::vector<std::size_t>& of_kind(Interpolation kind) const {
    return by_kind_[std::to_underlying(kind)];
  }

  ASSAY_INLINE void interpolate_kind(Interpolation kind, const Weights& at, Mask<Native> covered,
                                     Mask<Native> wanted, Interval* out) const {
    const bool has_gradients = !triangle_->overshoot;
    for (const std::size_t k : of_kind(kind)) {
      const Slopes& slopes = groups_[k / lanes<Native>];
      const std::size_t i = k % lanes<Native>;
      Interval value(slopes.low[i], slopes.high[i]);
      if (has_gradients) {
        const auto change = [&](const Vec2<Native>& by) ASSAY_INLINE_LAMBDA {
          return fma(by.x, Native(slopes.to_second[i]), by.y * slopes.to_third[i]);
        };
        Native error = at.rounding * slopes.size[i];
        ASSAY_UNROLL
        for (int corner = 0; corner < 3; ++corner)
          error = fma(at.most[corner], Native(slopes.errors[corner][i]), error);
        const Native reach = abs(change(at.across)) + abs(change(at.down));
        value = widen(keep_within(*triangle_, slopes.first[i] + change(at.value), reach,
                                  {slopes.low[i], slopes.high[i]}, covered),
                      error);
      }
      out[k] = pick(wanted, value, out[k]);
    }
  }

  [[nodiscard]] ASSAY_INLINE Weights screen_weights(const Spot& spot) const {
    Weights weights{.rounding = 2 * rounding};
    for (int i = 0; i < 2; ++i) {
      const Plane& plane = triangle_->weights[i + 1];
      const float w = triangle_->w[i + 1];
      weights.value[i] = plane_at(plane, spot) * w;
      weights.across[i] = static_cast<float>(plane.per_x) * w * triangle_->shift[0];
      weights.down[i] = static_cast<float>(plane.per_y) * w * triangle_->shift[1];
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
    Weights weights{.rounding = (2.0F + abs(w) * (abs(sum_x) * target_.width + abs(sum_y) * target_.height)) *
                                rounding};
    for (int i = 0; i < 2; ++i) {
      const Plane& plane = triangle_->weights[i + 1];
      weights.value[i] = plane_at(plane, spot) * w;
      weights.across[i] =
          (static_cast<float>(plane.per_x) - weights.value[i] * sum_x) * farthest_w * triangle_->shift[0];
      weights.down[i] =
          (static_cast<float>(plane.per_y) - weights.value[i] * sum_y) * farthest_w * triangle_->shift[1];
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
