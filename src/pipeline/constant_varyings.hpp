// The varyings that are the same at all of some vertices, and so at every fragment between them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "pipeline/program.hpp"

namespace assay {

class ConstantVaryings {
 public:
  /// Those of the first vertex, apart from the values that interpolation changes: -0, infinity and NaN.
  template <Exact F>
  void begin(const VertexBatch<F>& batch, std::size_t count) {
    *this = {};
    for (std::size_t k = 0; k < std::min(count, bits_.size()); ++k) {
      const float value = first_lane(batch.varyings[k]);
      if (!(abs(value) < infinity) || to_bits(value) == to_bits(-0.0F)) continue;
      held_ |= std::uint64_t{1} << k;
      bits_[k] = to_bits(value);
    }
  }

  /// Drops those that one of these vertices has another value of.
  template <Exact F>
  void narrow(const VertexBatch<F>& batch, std::size_t count) {
    each([&](std::size_t k, float value) {
      Word<F> differences = 0U;
      for (int i = 0; i < batch.elements(); ++i) {
        const Mask<F> present =
            LaneAccess<F>::lane_index() < static_cast<std::uint32_t>(batch.vertex_count - i * lanes<F>);
        differences = select(present, differences | (to_bits(batch.varyings[i * count + k]) ^ to_bits(value)),
                             differences);
      }
      if (all(differences == 0U)) return;
      held_ &= ~(std::uint64_t{1} << k);
      bits_[k] = 0;
    });
  }

  [[nodiscard]] bool has(std::size_t k) const { return k < bits_.size() && (held_ >> k & 1) != 0; }

  /// Calls visit(k, value).
  ASSAY_INLINE void each(const auto& visit) const {
    for (std::uint64_t left = held_; left != 0; left &= left - 1) {
      const std::size_t k = std::countr_zero(left);
      visit(k, from_bits(bits_[k]));
    }
  }

  bool operator==(const ConstantVaryings&) const = default;

 private:
  std::uint64_t held_ = 0;
  std::array<std::uint32_t, 64> bits_{};  // 0 unless held
};

}  // namespace assay
