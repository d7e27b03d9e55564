// Splitting a draw's geometry into chunks, and running the vertex shader on one.
#pragma once

#include <algorithm>
#include <vector>

#include "frame/draw.hpp"
#include "pipeline/program.hpp"

namespace assay {

/// Some whole instances of a small mesh, or one part of one instance of a large one. Its vertices are
/// numbered instance by instance, from the part's first.
struct ChunkRange {
  MeshPart part;
  std::size_t first_instance = 0;
  std::uint32_t instance_count = 0;

  [[nodiscard]] int vertex_count() const { return static_cast<int>(part.vertex_count * instance_count); }
};

/// A draw's chunks, in drawing order.
class ChunkRanges {
 public:
  explicit ChunkRanges(const Draw& draw) : parts_(draw.mesh->parts()), instances_(draw.instance_count) {
    if (parts_.size() != 1) return;
    const std::uint32_t weight = std::max(parts_[0].triangle_count, parts_[0].vertex_count / 3);
    instances_each_ = std::max(1U, Mesh::part_triangles / weight);
  }

  [[nodiscard]] std::size_t size() const {
    return (instances_ + instances_each_ - 1) / instances_each_ * parts_.size();
  }
  ChunkRange operator[](std::size_t index) const {
    const std::size_t first = index / parts_.size() * instances_each_;
    return {parts_[index % parts_.size()], first,
            static_cast<std::uint32_t>(std::min(instances_each_, instances_ - first))};
  }

 private:
  std::span<const MeshPart> parts_;
  std::size_t instances_;
  std::size_t instances_each_ = 1;
};

/// Reads attributes into lanes of the exact type F, a batch at a time.
template <Exact F>
class VertexFetch {
 public:
  static constexpr int batch_vertices = 128;

  /// The inputs of the chunk's vertices from `first`. The caller sets the batch's outputs.
  VertexBatch<F> fetch(const Draw& draw, const ChunkRange& range, int first) {
    const AttributeBuffer& vertices = draw.mesh->vertices();
    const auto locations = static_cast<int>(vertices.layout.size() + draw.instances.layout.size());
    attributes_.resize(vertex_index_.size() * locations);
    const VertexBatch<F> batch{std::min(batch_vertices, range.vertex_count() - first), attributes_.data(),
                               locations, vertex_index_.data(), instance_index_.data()};
    const int vertex_stride = vertices.stride();
    const int instance_stride = draw.instances.stride();
    const auto each_instance = static_cast<float>(range.part.vertex_count);
    Vec4<F>* next = attributes_.data();
    for (int i = 0; i < batch.elements(); ++i) {
      const F number =
          smaller(from_int(LaneAccess<F>::lane_index() + static_cast<std::uint32_t>(first + i * lanes<F>)),
                  F(static_cast<float>(range.vertex_count() - 1)));
      const F instance = floor((number + 0.5F) / each_instance);
      const Word<F> vertex = round_to_int(number - instance * each_instance);
      vertex_index_[i] = vertex + range.part.first_vertex;
      instance_index_[i] = round_to_int(instance) + static_cast<std::uint32_t>(range.first_instance);
      next = read(vertices, vertex_stride, range.part.first_vertex, vertex, next);
      next = read(draw.instances, instance_stride, range.first_instance, round_to_int(instance), next);
    }
    return batch;
  }

 private:
  ASSAY_INLINE static Vec4<F>* read(const AttributeBuffer& buffer, int stride, std::size_t first,
                                    Word<F> element, Vec4<F>* out) {
    const float* values = buffer.values.data() + first * stride;
    const Word<F> offset = element * static_cast<std::uint32_t>(stride);
    const bool shared = all(offset == first_lane(offset));
    for (const int components : buffer.layout) {
      ASSAY_UNROLL
      for (int c = 0; c < 4; ++c) {
        if (c >= components) {
          (*out)[c] = c == 3 ? 1.0F : 0.0F;
        } else {
          (*out)[c] = shared ? F(values[c + first_lane(offset)]) : LaneAccess<F>::gather(values + c, offset);
        }
      }
      values += components;
      ++out;
    }
    return out;
  }

  std::array<Word<F>, batch_vertices / lanes<F>> vertex_index_;
  std::array<Word<F>, batch_vertices / lanes<F>> instance_index_;
  std::vector<Vec4<F>> attributes_;
};

}  // namespace assay
