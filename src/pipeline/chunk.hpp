// A chunk of geometry made ready to rasterize: shaded, clipped, snapped, culled and binned.
#pragma once

#include "pipeline/clip.hpp"
#include "pipeline/draw_job.hpp"
#include "pipeline/tile_bins.hpp"
#include "pipeline/vertex_stage.hpp"

namespace assay {

/// On the sub-pixel grid.
struct GridPoint {
  std::int32_t x;
  std::int32_t y;
};

/// Twice the area; positive if a, b, c run clockwise in the image.
constexpr std::int64_t doubled_area(GridPoint a, GridPoint b, GridPoint c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{c.x - a.x} * (b.y - a.y);
}

struct ChunkTriangle {
  PixelBounds bounds;                     // of the centres that it may cover
  std::array<std::uint16_t, 3> vertices;  // clockwise, from the vertex that flat varyings come from
  std::uint16_t source : 15;              // its number in the chunk, before culling and clipping
  std::uint16_t front_facing : 1;
};

/// Working memory that a thread keeps between chunks.
template <Exact F>
struct ChunkScratch {
  VertexFetch<F> fetch;
  std::vector<Vec4<F>> positions;
  std::vector<std::uint32_t> outcodes;
};

/// Aligned, because threads build neighbouring chunks at the same time.
template <Exact F>
class alignas(128) Chunk {
 public:
  void build(const DrawJob& job, const ChunkRange& range, Program<F>& program, ChunkScratch<F>& scratch) {
    const Viewport viewport(job.target.size(), job.profile);
    range_ = range;
    varying_count_ = job.draw.shader->varyings.size();
    shade_vertices(job.draw, viewport, program, scratch);
    assemble(job, viewport, scratch);
    bins_.fill(triangles_);
  }

  [[nodiscard]] const ChunkRange& range() const { return range_; }
  void each_in_tile(int tile_x, int tile_y, const auto& visit) const {
    bins_.each_in_tile(tile_x, tile_y, [&](std::size_t index) { visit(triangles_[index]); });
  }

  [[nodiscard]] ASSAY_INLINE GridPoint point(std::size_t vertex) const {
    return {static_cast<std::int32_t>(x_[vertex]), static_cast<std::int32_t>(y_[vertex])};
  }
  [[nodiscard]] ASSAY_INLINE float depth(std::size_t vertex) const { return depth_[vertex]; }
  [[nodiscard]] ASSAY_INLINE float inverse_w(std::size_t vertex) const { return inverse_w_[vertex]; }
  /// Varying k is at [k * lanes<F>].
  [[nodiscard]] ASSAY_INLINE const float* varyings(std::size_t vertex) const {
    return reinterpret_cast<const float*>(varyings_.data()) + varying_offset(vertex);
  }

 private:
  using Access = LaneAccess<F>;
  using Corners = std::array<std::uint16_t, 3>;

  [[nodiscard]] ASSAY_INLINE std::size_t varying_offset(std::size_t vertex) const {
    return vertex / lanes<F> * lanes<F> * varying_count_ + vertex % lanes<F>;
  }

  void reserve_vertices(std::size_t count) {
    const std::size_t elements = (count + lanes<F> - 1) / lanes<F>;
    if (varyings_.size() < elements * varying_count_) varyings_.resize(elements * varying_count_);
    if (x_.size() >= elements * lanes<F>) return;
    x_.resize(elements * lanes<F>);
    y_.resize(x_.size());
    depth_.resize(x_.size());
    inverse_w_.resize(x_.size());
  }

  void shade_vertices(const Draw& draw, const Viewport& viewport, Program<F>& program,
                      ChunkScratch<F>& scratch) {
    vertex_count_ = range_.vertex_count();
    reserve_vertices(vertex_count_);
    scratch.outcodes.resize(std::max(scratch.outcodes.size(), x_.size()));
    scratch.positions.resize(scratch.outcodes.size() / lanes<F>);
    for (int first = 0; first < range_.vertex_count(); first += VertexFetch<F>::batch_vertices) {
      VertexBatch<F> batch = scratch.fetch.fetch(draw, range_, first);
      batch.positions = scratch.positions.data() + first / lanes<F>;
      batch.varyings = varyings_.data() + first / lanes<F> * varying_count_;
      program.shade(batch);
      for (int i = 0; i < batch.elements(); ++i) {
        const int vertex = first + i * lanes<F>;
        Access::store(viewport.outcode(batch.positions[i]), &scratch.outcodes[vertex]);
        store_position(viewport.project(batch.positions[i]), vertex);
      }
    }
  }

  template <Exact T>
  ASSAY_INLINE void store_position(const ScreenPosition<T>& position, std::size_t vertex) {
    LaneAccess<T>::store(position.x, &x_[vertex]);
    LaneAccess<T>::store(position.y, &y_[vertex]);
    LaneAccess<T>::store(position.depth, &depth_[vertex]);
    LaneAccess<T>::store(position.inverse_w, &inverse_w_[vertex]);
  }

  void assemble(const DrawJob& job, const Viewport& viewport, const ChunkScratch<F>& scratch) {
    triangles_.clear();
    const MeshPart part = range_.part;
    const std::uint32_t* outcodes = scratch.outcodes.data();
    std::uint16_t source = 0;
    for (std::uint32_t instance = 0; instance < range_.instance_count; ++instance) {
      const std::uint32_t shift = instance * part.vertex_count - part.first_vertex;
      const std::uint32_t* index = job.draw.mesh->indices().data() + std::size_t{3} * part.first_triangle;
      for (std::uint32_t t = 0; t < part.triangle_count; ++t, index += 3, ++source) {
        const auto corner = [&](int i) { return static_cast<std::uint16_t>(index[i] + shift); };
        const Corners v{corner(0), corner(1), corner(2)};
        if ((outcodes[v[0]] | outcodes[v[1]] | outcodes[v[2]]) == 0) {
          add_triangle(job, v, source);
        } else if ((outcodes[v[0]] & outcodes[v[1]] & outcodes[v[2]]) == 0) {
          add_clipped(job, viewport, scratch, v, source);
        }
      }
    }
  }

  ASSAY_INLINE void add_triangle(const DrawJob& job, Corners v, std::uint16_t source) {
    const GridPoint a = point(v[0]);
    const GridPoint b = point(v[1]);
    const GridPoint c = point(v[2]);
    const auto first_centre = [](int p, int q, int r) {
      return (std::min(std::min(p, q), r) + subpixels / 2 - 1) >> subpixel_bits;
    };
    const auto last_centre = [](int p, int q, int r) {
      return (std::max(std::max(p, q), r) - subpixels / 2) >> subpixel_bits;
    };
    const int left = std::max(first_centre(a.x, b.x, c.x), job.scissor.left);
    const int top = std::max(first_centre(a.y, b.y, c.y), job.scissor.top);
    const int right = std::min(last_centre(a.x, b.x, c.x), job.scissor.right - 1);
    const int bottom = std::min(last_centre(a.y, b.y, c.y), job.scissor.bottom - 1);
    if (((right - left) | (bottom - top)) < 0) return;
    const std::int64_t area = doubled_area(a, b, c);
    const bool front = area < 0;
    if (area == 0 || job.draw.cull == (front ? Cull::front : Cull::back)) return;
    const auto narrow = [](int pixel) { return static_cast<std::int16_t>(pixel); };
    triangles_.push_back({{narrow(left), narrow(top), narrow(right), narrow(bottom)},
                          {v[0], v[front ? 2 : 1], v[front ? 1 : 2]},
                          source,
                          front});
  }

  [[gnu::noinline]] void add_clipped(const DrawJob& job, const Viewport& viewport,
                                     const ChunkScratch<F>& scratch, Corners v, std::uint16_t source) {
    std::array<Vec4<float>, 3> corners{};
    for (int i = 0; i < 3; ++i) {
      const auto* element = reinterpret_cast<const float*>(&scratch.positions[v[i] / lanes<F>]);
      corners[i] = make_vec<float, 4>([&](int c) { return element[c * lanes<F> + v[i] % lanes<F>]; });
    }
    const ClippedPolygon polygon = clip_triangle(corners, viewport);
    const std::size_t first = vertex_count_;
    vertex_count_ += polygon.size;
    reserve_vertices(vertex_count_);
    for (int i = 0; i < polygon.size; ++i) {
      store_position(viewport.project(polygon.vertices[i].position), first + i);
      cut_varyings(job.draw.shader->varyings, corners, v, polygon.vertices[i], first + i);
    }
    const auto fan_triangle = [&](int apex, int i) {
      const auto at = [&](int step) {
        return static_cast<std::uint16_t>(first + (apex + step) % polygon.size);
      };
      return Corners{at(0), at(i), at(i + 1)};
    };
    // Snapping can dent the polygon. A fan from the wrong vertex would then fold over a neighbour.
    const auto folds = [&](int apex) {
      bool clockwise = false;
      bool counter_clockwise = false;
      for (int i = 1; i + 1 < polygon.size; ++i) {
        const Corners t = fan_triangle(apex, i);
        const std::int64_t area = doubled_area(point(t[0]), point(t[1]), point(t[2]));
        clockwise |= area > 0;
        counter_clockwise |= area < 0;
      }
      return clockwise && counter_clockwise;
    };
    int apex = 0;
    while (apex < polygon.size && folds(apex)) ++apex;
    for (int i = 1; i + 1 < polygon.size; ++i) add_triangle(job, fan_triangle(apex, i), source);
  }

  void cut_varyings(const std::vector<Varying>& kinds, const std::array<Vec4<float>, 3>& corners, Corners v,
                    const ClippedVertex& cut, std::size_t vertex) {
    float* out = reinterpret_cast<float*>(varyings_.data()) + varying_offset(vertex);
    for (std::size_t k = 0; k < kinds.size(); ++k) {
      const float first = varyings(v[0])[k * lanes<F>];
      double value = first;
      for (int i = 1; i < 3; ++i) {
        const double on_screen =
            kinds[k].interpolation == Interpolation::linear ? double{corners[i].w} / cut.position.w : 1;
        value += cut.weights[i] * on_screen * (double{varyings(v[i])[k * lanes<F>]} - first);
      }
      out[k * lanes<F>] = kinds[k].interpolation == Interpolation::flat ? first : static_cast<float>(value);
    }
  }

  ChunkRange range_;
  std::size_t varying_count_ = 0;
  std::size_t vertex_count_ = 0;  // with those that clipping made, below 2^16
  std::vector<std::uint32_t> x_;
  std::vector<std::uint32_t> y_;
  std::vector<float> depth_;
  std::vector<float> inverse_w_;
  std::vector<F> varyings_;
  std::vector<ChunkTriangle> triangles_;
  TileBins bins_;
};

}  // namespace assay
