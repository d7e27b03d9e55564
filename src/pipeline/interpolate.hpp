// Depth and varyings across triangles, from their snapped positions.
#pragma once

#include "base/prefetch.hpp"
#include "pipeline/chunk.hpp"

namespace assay {

/// Bit i of `chosen` is lane i.
template <Exact F>
struct ChosenTriangles {
  const Chunk<F>* chunk;
  const Triangles<F>* triangles;
  std::uint32_t chosen;
};

/// What a group of triangles needs at each pixel. Weights are those of the second and third vertices.
template <Exact F>
class TriangleGroup {
 public:
  static constexpr std::size_t capacity = 64;
  static constexpr std::size_t page_values = 16;

  /// Some of the vertices' values, as the first vertex's and the rises to the other two.
  struct alignas(64) Page {
    std::array<float, capacity * page_values> first;
    std::array<float, capacity * page_values> to_second;
    std::array<float, capacity * page_values> to_third;

    /// `index` is triangle * page_values, plus the value's place in the page. Exact where the three are
    /// equal.
    template <Exact T>
    [[nodiscard]] ASSAY_INLINE T at(std::size_t index, const Vec2<T>& weights) const {
      return fma(weights.y, T(to_third[index]), fma(weights.x, T(to_second[index]), T(first[index])));
    }
    /// Of the first page.
    template <Exact T>
    [[nodiscard]] ASSAY_INLINE T depth_at(std::size_t triangle, const Vec2<T>& screen) const {
      return saturate(at(triangle * page_values + depth_value, screen));
    }
  };

  void begin(std::size_t value_count) {
    value_count_ = value_count;
    pages_.resize((value_count + page_values - 1) / page_values);
    size_ = 0;
  }
  void clear() { size_ = 0; }

  /// Counts the lanes that were not chosen too.
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] const Page& page(std::size_t number) const { return pages_[number]; }
  [[nodiscard]] const ChosenTriangles<F>& source(std::size_t triangle) const {
    return sources_[triangle / lanes<F>];
  }

  void add(const ChosenTriangles<F>& source) {
    const std::size_t first = size_;
    size_ += lanes<F>;
    sources_[first / lanes<F>] = source;
    const auto& [p, q, r] = source.triangles->corners;
    const F scale = static_cast<float>(subpixels) / doubled_area(p, q, r);
    Access::store(from_int(r.y - p.y) * scale, &per_x_[0][first]);
    Access::store(from_int(p.y - q.y) * scale, &per_x_[1][first]);
    Access::store(from_int(p.x - r.x) * scale, &per_y_[0][first]);
    Access::store(from_int(q.x - p.x) * scale, &per_y_[1][first]);

    ASSAY_UNROLL
    for (int corner = 0; corner < 3; ++corner) {
      Access::store((source.triangles->vertices[corner] & 0xffffU) * static_cast<std::uint32_t>(value_count_),
                    &starts_[corner][first]);
    }
    const float* const values = source.chunk->values(0);
    for (std::uint32_t left = source.chosen; left != 0; left &= left - 1) {
      const std::size_t triangle = first + std::countr_zero(left);
      ASSAY_UNROLL
      for (int corner = 0; corner < 3; ++corner) prefetch(values + starts_[corner][triangle]);
    }
  }

  /// Fills the pages. It comes after the last `add`, when the values have had time to reach the cache.
  [[gnu::noinline]] void load_values() {
    for (std::size_t start = 0; start < value_count_; start += lanes<F>) {
      Page& page = pages_[start / page_values];
      for (std::size_t first = 0; first < size_; first += lanes<F>) {
        const float* const values = source(first).chunk->values(0);
        for (std::uint32_t left = source(first).chosen; left != 0; left &= left - 1) {
          const std::size_t triangle = first + std::countr_zero(left);
          const float* const b = values + starts_[1][triangle];
          const float* const c = values + starts_[2][triangle];
          const F at_first = Access::load(values + starts_[0][triangle] + start);
          const std::size_t index = triangle * page_values + start % page_values;
          Access::store(at_first, &page.first[index]);
          Access::store(Access::load(b + start) - at_first, &page.to_second[index]);
          Access::store(Access::load(c + start) - at_first, &page.to_third[index]);
          other_inverse_w_[0][triangle] = b[inverse_w_value];
          other_inverse_w_[1][triangle] = c[inverse_w_value];
        }
      }
    }
  }

  /// `offset` is from the first vertex, in pixels.
  template <Exact T>
  [[nodiscard]] ASSAY_INLINE Vec2<T> on_screen(std::size_t triangle, const Vec2<T>& offset) const {
    return make_vec<T, 2>([&](int i) ASSAY_INLINE_LAMBDA {
      return fma(offset.x, T(per_x_[i][triangle]), offset.y * per_y_[i][triangle]);
    });
  }

  /// `first_page` is page(0), which a loop keeps at hand.
  template <Exact T>
  [[nodiscard]] ASSAY_INLINE Vec2<T> in_perspective(const Page& first_page, std::size_t triangle,
                                                    const Vec2<T>& screen) const {
    const T w = 1.0F / first_page.at(triangle * page_values + inverse_w_value, screen);
    return make_vec<T, 2>([&](int i)
                              ASSAY_INLINE_LAMBDA { return screen[i] * other_inverse_w_[i][triangle] * w; });
  }

 private:
  using Access = LaneAccess<F>;
  using ForEachWeight = std::array<std::array<float, capacity>, 2>;

  alignas(64) ForEachWeight per_x_;
  ForEachWeight per_y_;
  ForEachWeight other_inverse_w_;
  std::array<std::array<std::uint32_t, capacity>, 3> starts_;  // of each corner's values in its chunk
  std::array<ChosenTriangles<F>, capacity / lanes<F>> sources_;
  std::vector<Page> pages_;
  std::size_t value_count_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace assay
