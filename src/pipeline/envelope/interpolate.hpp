// A triangle's varyings and depth over a block of pixels, each with the error that moving the pixel brings.
#pragma once

#include "pipeline/envelope/chunk.hpp"
#include "pipeline/envelope/storage.hpp"

namespace assay::envelope {

ASSAY_INLINE Native plane_at(const Plane& plane, const Spot& spot) {
  const Vec2<Native> centre = Layout::centre(spot.shape, spot.element);
  return centre.x * static_cast<float>(plane.per_x) + centre.y * static_cast<float>(plane.per_y) +
         static_cast<float>(plane.at(spot.x, spot.y));
}

ASSAY_INLINE Interval loosely_at(const ScreenValue& value, const Spot& spot) {
  return widen(Interval::point(plane_at(value.plane, spot)), value.error);
}

class Interpolator {
 public:
  explicit Interpolator(const Job& job)
      : kinds_(job.draw.shader->varyings), varyings_(kinds_.size()), target_(job.target.size()) {}

  void begin(const Chunk& chunk, const Triangle& triangle) {
    triangle_ = &triangle;
    for (std::size_t k = 0; k < kinds_.size(); ++k) {
      const auto at = [&](int corner) {
        return chunk.varyings[triangle.vertices[corner] * kinds_.size() + k];
      };
      const auto middle = [&](int corner) { return (at(corner).low + at(corner).high) / 2; };
      Slopes& varying = varyings_[k];
      varying = {.limits = at(0),
                 .first = middle(0),
                 .to_second = middle(1) - middle(0),
                 .to_third = middle(2) - middle(0)};
      if (kinds_[k].interpolation == Interpolation::flat) continue;
      for (int corner = 0; corner < 3; ++corner) {
        varying.limits = {smaller(at(corner).low, varying.limits.low),
                          larger(at(corner).high, varying.limits.high)};
        varying.errors[corner] = (at(corner).high - at(corner).low) / 2;
      }
      varying.size = larger(varying.limits.high, -varying.limits.low);
      const float extra = triangle.overshoot.value_or(0) * (varying.limits.high - varying.limits.low) +
                          rounding * varying.size;
      varying.limits = {varying.limits.low - extra, varying.limits.high + extra};
      if (!(abs(varying.to_second + varying.to_third) < infinity))
        varying.limits = {canonical_nan, canonical_nan};
    }
  }

  /// Of the triangle itself, in the lanes that it may cover.
  [[nodiscard]] Interval within(const ScreenValue& value, const Spot& spot, Mask<Native> covered) const {
    const Interval loose = loosely_at(value, spot);
    return keep_within(loose, value.limits, covered);
  }

  void interpolate(const Spot& spot, Mask<Native> covered, Interval* out) const {
    std::array<std::optional<Weights>, 2> weights;
    for (std::size_t k = 0; k < kinds_.size(); ++k) {
      const Slopes& varying = varyings_[k];
      if (kinds_[k].interpolation == Interpolation::flat || triangle_->overshoot) {
        out[k] = {varying.limits.low, varying.limits.high};
        continue;
      }
      const bool perspective = kinds_[k].interpolation == Interpolation::perspective;
      std::optional<Weights>& at = weights[perspective ? 1 : 0];
      if (!at) at = with_most(perspective ? perspective_weights(spot) : screen_weights(spot));
      const auto change = [&](const Vec2<Native>& by) {
        return fma(by.x, Native(varying.to_second), by.y * varying.to_third);
      };
      const Native reach = abs(change(at->across)) + abs(change(at->down));
      const Interval shifted = widen(Interval::point(varying.first + change(at->value)), reach);
      out[k] = widen(keep_within(shifted, varying.limits, covered),
                     dot(at->most, splat<Native>(varying.errors)) + at->rounding * varying.size);
    }
  }

 private:
  /// Of a plane equation in binary32, relative to the size of its terms.
  static constexpr float rounding = 4 * ulp;

  struct Slopes {
    Range limits;
    float first = 0;
    float to_second = 0;
    float to_third = 0;
    Vec3<float> errors{};  // at the vertices
    float size = 0;
  };

  /// The barycentric weights of the second and the third vertex, and how far the triangle's shift moves them.
  struct Weights {
    Vec2<Native> value, across, down;
    Native rounding;
    /// The largest that each of the three weights may be.
    Vec3<Native> most;
  };

  static Weights with_most(Weights weights) {
    const auto most = [](Native value, Native across, Native down) {
      return abs(value) + abs(across) + abs(down);
    };
    const auto& [value, across, down] = std::tie(weights.value, weights.across, weights.down);
    weights.most = {most(1.0F - value.x - value.y, across.x + across.y, down.x + down.y),
                    most(value.x, across.x, down.x), most(value.y, across.y, down.y)};
    return weights;
  }

  /// A covered pixel is inside the snapped triangle, so only the unsnapped one can take it past `limits`.
  [[nodiscard]] Interval keep_within(const Interval& value, Range limits, Mask<Native> covered) const {
    const Native middle = midpoint(value);
    const Native unsnapped = (value.high - middle) * triangle_->unsnapped_share;
    const Interval kept = {smaller(larger(limits.low, value.low), middle - unsnapped),
                           larger(smaller(limits.high, value.high), middle + unsnapped)};
    return pick(covered, kept, value);
  }

  [[nodiscard]] Weights screen_weights(const Spot& spot) const {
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

  [[nodiscard]] Weights perspective_weights(const Spot& spot) const {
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
  std::vector<Slopes> varyings_;
  Size target_;
  const Triangle* triangle_ = nullptr;
};

}  // namespace assay::envelope
