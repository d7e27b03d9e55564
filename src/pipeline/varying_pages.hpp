// The vertices' values of the triangles that are about to be shaded.
#pragma once

#include "base/prefetch.hpp"
#include "pipeline/triangle_list.hpp"

namespace assay {

/// It holds any triangles of a TriangleList whose numbers are less than `reach` apart.
template <Exact F>
class VaryingPages {
 public:
  static constexpr std::size_t reach = 64;
  static constexpr std::size_t page_values = 16;
  using Page = VertexValues<reach * page_values>;

  void begin(std::size_t value_count) {
    value_count_ = value_count;
    if (pages_.size() * page_values < value_count) pages_.resize((value_count - 1) / page_values + 1);
  }

  [[nodiscard]] const Page& page(std::size_t number) const { return pages_[number]; }
  /// Where a triangle's values start in each page.
  ASSAY_INLINE static std::size_t row(std::size_t triangle) { return triangle % reach * page_values; }

  ASSAY_INLINE static void expect(const TriangleList<F>& list, std::size_t triangle) {
    ASSAY_UNROLL
    for (int corner = 0; corner < 3; ++corner) prefetch(values_of(list, triangle, corner));
  }

  ASSAY_INLINE void load(const TriangleList<F>& list, std::size_t triangle) {
    const float* const a = values_of(list, triangle, 0);
    const float* const b = values_of(list, triangle, 1);
    const float* const c = values_of(list, triangle, 2);
    other_inverse_w_[triangle % reach] = {b[inverse_w_value], c[inverse_w_value]};
    Page* const pages = pages_.data();
    for (std::size_t k = 0, count = value_count_; k < count; k += lanes<F>) {
      pages[k / page_values].set(row(triangle) + k % page_values, Access::load(a + k), Access::load(b + k),
                                 Access::load(c + k));
    }
  }

  /// `first_page` is page(0), which a loop keeps at hand.
  template <Exact T>
  [[nodiscard]] ASSAY_INLINE Vec2<T> in_perspective(const Page& first_page, std::size_t triangle,
                                                    const Vec2<T>& screen) const {
    const T w = 1.0F / first_page.at(row(triangle) + inverse_w_value, screen);
    return make_vec<T, 2>(
        [&](int i) ASSAY_INLINE_LAMBDA { return screen[i] * other_inverse_w_[triangle % reach][i] * w; });
  }

 private:
  using Access = LaneAccess<F>;

  ASSAY_INLINE static const float* values_of(const TriangleList<F>& list, std::size_t triangle, int corner) {
    const ChosenTriangles<F>& source = list.source(triangle);
    return source.chunk->values(source.triangles->vertex(triangle % lanes<F>, corner));
  }

  std::array<Vec2<float>, reach> other_inverse_w_;  // of the second and third vertices
  std::vector<Page> pages_;
  std::size_t value_count_ = 0;
};

}  // namespace assay
