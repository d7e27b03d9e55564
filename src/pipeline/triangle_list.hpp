// The triangles that a tile's hits belong to, with their weights and depth at each pixel.
#pragma once

#include "pipeline/chunk.hpp"

namespace assay {

/// Bit i of `chosen` is lane i.
template <Exact F>
struct ChosenTriangles {
  const Chunk<F>* chunk;
  const Triangles<F>* triangles;
  std::uint32_t chosen;
};

/// A value at each vertex of N triangles, as the first vertex's and the rises to the other two.
template <std::size_t N>
struct alignas(64) VertexValues {
  static constexpr std::size_t padded = N + 16;  // or all three would fall into the same cache sets
  std::array<float, padded> first;
  std::array<float, padded> to_second;
  std::array<float, padded> to_third;

  /// One value in each lane.
  template <Exact F>
  ASSAY_INLINE void set(std::size_t index, F a, F b, F c) {
    LaneAccess<F>::store(a, &first[index]);
    LaneAccess<F>::store(b - a, &to_second[index]);
    LaneAccess<F>::store(c - a, &to_third[index]);
  }

  /// Weights are those of the second and third vertices. Exact where the three values are equal.
  template <Exact T>
  [[nodiscard]] ASSAY_INLINE T at(std::size_t index, const Vec2<T>& weights) const {
    return fma(weights.y, T(to_third[index]), fma(weights.x, T(to_second[index]), T(first[index])));
  }
};

template <Exact F>
class TriangleList {
 public:
  static constexpr std::size_t capacity = 512;

  void clear() { size_ = 0; }

  /// Counts the lanes that were not chosen too.
  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// The triangle is in lane `triangle % lanes<F>` of it.
  [[nodiscard]] const ChosenTriangles<F>& source(std::size_t triangle) const {
    return sources_[triangle / lanes<F>];
  }

  void add(const ChosenTriangles<F>& source, bool with_depth) {
    const std::size_t first = size_;
    size_ += lanes<F>;
    sources_[first / lanes<F>] = source;
    const auto& [p, q, r] = source.triangles->corners;
    const F scale = static_cast<float>(subpixels) / doubled_area(p, q, r);
    Access::store(from_int(r.y - p.y) * scale, &per_x_[0][first]);
    Access::store(from_int(p.y - q.y) * scale, &per_x_[1][first]);
    Access::store(from_int(p.x - r.x) * scale, &per_y_[0][first]);
    Access::store(from_int(q.x - p.x) * scale, &per_y_[1][first]);
    if (!with_depth) return;
    const auto depth = [&](int corner) ASSAY_INLINE_LAMBDA {
      return Access::gather(source.chunk->depths(), source.triangles->vertices[corner] & 0xffffU);
    };
    depths_.set(first, depth(0), depth(1), depth(2));
  }

  /// The weights of the second and third vertices. `offset` is from the first, in pixels.
  template <Exact T>
  [[nodiscard]] ASSAY_INLINE Vec2<T> on_screen(std::size_t triangle, const Vec2<T>& offset) const {
    return make_vec<T, 2>([&](int i) ASSAY_INLINE_LAMBDA {
      return fma(offset.x, T(per_x_[i][triangle]), offset.y * per_y_[i][triangle]);
    });
  }

  template <Exact T>
  [[nodiscard]] ASSAY_INLINE T depth_at(std::size_t triangle, const Vec2<T>& screen) const {
    return saturate(depths_.at(triangle, screen));
  }

 private:
  using Access = LaneAccess<F>;
  using ForEachWeight = std::array<std::array<float, VertexValues<capacity>::padded>, 2>;

  VertexValues<capacity> depths_;
  ForEachWeight per_x_;
  ForEachWeight per_y_;
  std::array<ChosenTriangles<F>, capacity / lanes<F>> sources_;
  std::uint32_t size_ = 0;
};

}  // namespace assay
