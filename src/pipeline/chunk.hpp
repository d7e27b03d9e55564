// A chunk of geometry made ready to rasterize: shaded, clipped, snapped, culled and binned.
#pragma once

#include "pipeline/clip.hpp"
#include "pipeline/constant_varyings.hpp"
#include "pipeline/triangles.hpp"
#include "pipeline/vertex_stage.hpp"

namespace assay {

/// The numbers of a vertex that its fragments' varyings come from.
enum VertexValue : std::uint8_t { inverse_w_value, first_varying };

/// Working memory that a thread keeps between chunks.
template <Exact F>
struct ChunkScratch {
  VertexFetch<F> fetch;
  std::vector<Vec4<F>> positions;
  std::vector<F> varyings;
  std::vector<std::uint32_t> outcodes;
  /// Each vertex on the sub-pixel grid.
  std::vector<std::uint32_t> x;
  std::vector<std::uint32_t> y;
};

/// Aligned, because threads build neighbouring chunks at the same time.
template <Exact F>
class alignas(128) Chunk {
 public:
  /// `draw` numbers the job among those that are drawn together.
  void build(const DrawJob& job, std::size_t draw, const ChunkRange& range, Program<F>& program,
             ChunkScratch<F>& scratch) {
    const Viewport viewport(job.target.size(), job.profile);
    draw_ = draw;
    leader_ = this;
    range_ = range;
    values_each_ = first_varying + job.draw.shader->varyings.size();
    shade_vertices(job.draw, viewport, program, scratch);
    assemble(job, viewport, scratch);
    cull_and_bin(job);
  }

  /// Takes the other's leader, if they have the same draw and the same constant varyings.
  void follow_if_alike(const Chunk& other) {
    if (draw_ == other.draw_ && constants_ == other.constants_) leader_ = other.leader_;
  }

  [[nodiscard]] const Chunk& leader() const { return *leader_; }
  [[nodiscard]] std::size_t draw() const { return draw_; }
  [[nodiscard]] const ChunkRange& range() const { return range_; }
  [[nodiscard]] const ConstantVaryings& constants() const { return constants_; }
  /// Calls visit(triangles, bits) for the lanes whose bounds reach the tile, in order.
  ASSAY_INLINE void each_in_tile(int tile_x, int tile_y, const auto& visit) const {
    bins_.each_vector_in_tile<F>(
        tile_x, tile_y, [&](std::size_t index, std::uint32_t bits) { visit(triangles_[index], bits); });
  }

  /// By VertexValue. Whole vectors may be read from them.
  [[nodiscard]] ASSAY_INLINE const float* values(std::size_t vertex) const {
    return values_.data() + vertex * values_each_;
  }
  /// One for each vertex.
  [[nodiscard]] const float* depths() const { return depths_.data(); }

 private:
  using Access = LaneAccess<F>;
  using Corners = std::array<std::uint32_t, 3>;

  /// Puts triangles into lanes, one by one.
  struct Appender {
    const std::uint32_t* x;
    const std::uint32_t* y;
    Triangles<F>* triangles;
    std::size_t count;

    [[nodiscard]] ASSAY_INLINE GridPoint<float> point(std::uint32_t vertex) const {
      return {x[vertex], y[vertex]};
    }

    ASSAY_INLINE void operator()(const Corners& v, std::uint32_t number) {
      Triangles<F>& out = triangles[count / lanes<F>];
      const std::size_t lane = count++ % lanes<F>;
      ASSAY_UNROLL
      for (int i = 0; i < 3; ++i) {
        set_lane(out.corners[i].x, lane, x[v[i]]);
        set_lane(out.corners[i].y, lane, y[v[i]]);
        set_lane(out.vertices[i], lane, i == 0 ? v[i] | number << 16 : v[i]);
      }
    }
  };

  static void grow(auto& vector, std::size_t size) {
    if (vector.size() < size) vector.resize(size);
  }

  void reserve_vertices(ChunkScratch<F>& scratch) {
    const std::size_t padded = vertex_count_ + lanes<F>;
    grow(values_, padded * values_each_);
    grow(depths_, padded);
    grow(scratch.x, padded);
    grow(scratch.y, padded);
  }

  void shade_vertices(const Draw& draw, const Viewport& viewport, Program<F>& program,
                      ChunkScratch<F>& scratch) {
    const std::size_t varying_count = draw.shader->varyings.size();
    vertex_count_ = range_.vertex_count();
    reserve_vertices(scratch);
    grow(scratch.outcodes, vertex_count_ + lanes<F>);
    grow(scratch.positions, vertex_count_ / lanes<F> + 1);
    scratch.varyings.resize(VertexFetch<F>::batch_vertices / lanes<F> * varying_count);
    for (int first = 0; first < range_.vertex_count(); first += VertexFetch<F>::batch_vertices) {
      VertexBatch<F> batch = scratch.fetch.fetch(draw, range_, first);
      batch.positions = scratch.positions.data() + first / lanes<F>;
      batch.varyings = scratch.varyings.data();
      program.shade(batch);
      for (int i = 0; i < batch.elements(); ++i) {
        const int vertex = first + i * lanes<F>;
        Access::store(viewport.outcode(batch.positions[i]), &scratch.outcodes[vertex]);
        store_position(viewport.project(batch.positions[i]), vertex, scratch);
        for (std::size_t k = 0; k < varying_count; ++k)
          store_value(batch.varyings[i * varying_count + k], vertex, first_varying + k);
      }
      if (first == 0) constants_.begin(batch, varying_count);
      constants_.narrow(batch, varying_count);
    }
  }

  /// Each lane is one vertex.
  template <Exact T>
  ASSAY_INLINE void store_value(const T& value, std::size_t first_vertex, std::size_t index) {
    const std::size_t stride = values_each_;
    float* out = values_.data() + first_vertex * stride + index;
    ASSAY_UNROLL
    for (int lane = 0; lane < lanes<T>; ++lane) out[lane * stride] = lane_of<float>(value, lane);
  }

  template <Exact T>
  ASSAY_INLINE void store_position(const ScreenPosition<T>& position, std::size_t vertex,
                                   ChunkScratch<F>& scratch) {
    LaneAccess<T>::store(position.point.x, &scratch.x[vertex]);
    LaneAccess<T>::store(position.point.y, &scratch.y[vertex]);
    LaneAccess<T>::store(position.depth, &depths_[vertex]);
    store_value(position.inverse_w, vertex, inverse_w_value);
  }

  void assemble(const DrawJob& job, const Viewport& viewport, ChunkScratch<F>& scratch) {
    const MeshPart part = range_.part;
    const std::uint32_t total = part.triangle_count * range_.instance_count;
    grow(triangles_, total / lanes<F> + 1);
    const std::uint32_t* const outcodes = scratch.outcodes.data();
    const std::uint32_t* const indices =
        job.draw.mesh->indices().data() + std::size_t{3} * part.first_triangle;
    const std::uint32_t* const end = indices + std::size_t{3} * part.triangle_count;
    Appender append{scratch.x.data(), scratch.y.data(), triangles_.data(), 0};
    for (std::uint32_t number = 0, shift = -part.first_vertex; number < total; shift += part.vertex_count) {
      for (const std::uint32_t* index = indices; index != end; index += 3, ++number) {
        const Corners v{index[0] + shift, index[1] + shift, index[2] + shift};
        if ((outcodes[v[0]] | outcodes[v[1]] | outcodes[v[2]]) == 0) {
          append(v, number);
        } else if ((outcodes[v[0]] & outcodes[v[1]] & outcodes[v[2]]) == 0) {
          grow(triangles_, (append.count + ClippedPolygon::most_vertices + total - number) / lanes<F> + 1);
          append = add_clipped(job, viewport, scratch, v, number, append.count);
        }
      }
    }
    while (append.count % lanes<F> != 0) append({0, 0, 0}, 0);
    vector_count_ = append.count / lanes<F>;
  }

  void cull_and_bin(const DrawJob& job) {
    const Rect rect = job.scissor;
    bins_.reset({rect.left, rect.top, rect.right - 1, rect.bottom - 1}, vector_count_ * lanes<F>);
    for (std::size_t n = 0; n < vector_count_; ++n) {
      const Bounds<F> bounds = triangles_[n].bounds(rect);
      const Mask<F> kept =
          triangles_[n].orient(job.draw.cull) && bounds.left <= bounds.right && bounds.top <= bounds.bottom;
      bins_.add(n * lanes<F>, bounds, kept);
    }
  }

  [[gnu::noinline]] Appender add_clipped(const DrawJob& job, const Viewport& viewport,
                                         ChunkScratch<F>& scratch, Corners v, std::uint32_t number,
                                         std::size_t count) {
    std::array<Vec4<float>, 3> corners{};
    for (int i = 0; i < 3; ++i) {
      const Vec4<F>& positions = scratch.positions[v[i] / lanes<F>];
      corners[i] = make_vec<float, 4>([&](int c) { return lane_of<float>(positions[c], v[i] % lanes<F>); });
    }
    const ClippedPolygon polygon = clip_triangle(corners, viewport);
    const std::size_t first = vertex_count_;
    vertex_count_ += polygon.size;
    reserve_vertices(scratch);
    Appender append{scratch.x.data(), scratch.y.data(), triangles_.data(), count};
    for (int i = 0; i < polygon.size; ++i) {
      store_position(viewport.project(polygon.vertices[i].position), first + i, scratch);
      cut_varyings(job.draw.shader->varyings, corners, v, polygon.vertices[i], first + i);
    }
    const auto fan_triangle = [&](int apex, int i) {
      const auto at = [&](int step) {
        return static_cast<std::uint32_t>(first + (apex + step) % polygon.size);
      };
      return Corners{at(0), at(i), at(i + 1)};
    };
    // Snapping can dent the polygon. A fan from the wrong vertex would then fold over a neighbour.
    const auto folds = [&](int apex) {
      bool clockwise = false;
      bool counter_clockwise = false;
      for (int i = 1; i + 1 < polygon.size; ++i) {
        const Corners t = fan_triangle(apex, i);
        const float area = doubled_area(append.point(t[0]), append.point(t[1]), append.point(t[2]));
        clockwise |= area > 0;
        counter_clockwise |= area < 0;
      }
      return clockwise && counter_clockwise;
    };
    int apex = 0;
    while (apex < polygon.size && folds(apex)) ++apex;
    for (int i = 1; i + 1 < polygon.size; ++i) append(fan_triangle(apex, i), number);
    return append;
  }

  void cut_varyings(const std::vector<Varying>& kinds, const std::array<Vec4<float>, 3>& corners, Corners v,
                    const ClippedVertex& cut, std::size_t vertex) {
    for (std::size_t k = 0; k < kinds.size(); ++k) {
      const float first = values(v[0])[first_varying + k];
      double value = first;
      for (int i = 1; i < 3; ++i) {
        const double on_screen =
            kinds[k].interpolation == Interpolation::linear ? double{corners[i].w} / cut.position.w : 1;
        value += cut.weights[i] * on_screen * (double{values(v[i])[first_varying + k]} - first);
      }
      store_value(kinds[k].interpolation == Interpolation::flat ? first : static_cast<float>(value), vertex,
                  first_varying + k);
    }
  }

  ChunkRange range_;
  std::size_t draw_ = 0;
  const Chunk* leader_ = nullptr;
  std::size_t values_each_ = 0;
  std::size_t vertex_count_ = 0;  // with those that clipping made, below 2^16
  std::size_t vector_count_ = 0;  // of triangles_ that are in use
  std::vector<float> values_;
  std::vector<float> depths_;
  std::vector<Triangles<F>> triangles_;
  TileBins bins_;
  ConstantVaryings constants_;
};

}  // namespace assay
