// How the pipeline calls a shader: a batch at a time, as arrays of the number type.
#pragma once

#include <span>

#include "number/number.hpp"

namespace assay {

/// Fragments come in blocks of 16: a row, or a 4x4 square in row-major order.
inline constexpr int block_pixels = 16;
inline constexpr int batch_blocks = 32;
enum class BlockShape : std::uint8_t { row, square };

template <class F>
struct Fragment {
  /// The pixel's centre, from the top left. With a mesh, it is set if the shader reads_position or is
  /// debugged.
  Vec2<F> coord;
  /// These three are set if the shader reads_position or writes_depth, and it may then replace `depth`.
  F depth;
  F inverse_w;
  Mask<F> front_facing;
  /// In: the lanes that are covered. Out: those of them that were not discarded.
  /// With derivatives, a quad that has a live lane holds inputs in all four; other dead lanes hold anything.
  Mask<F> live;
  Vec4<F> color;  // out
};

/// This many elements keep each varying side by side, so that a shader can take them as one wide number.
/// Narrow vectors are for old or rare CPUs, on which that is not worth the time to compile it.
template <class F>
inline constexpr int elements_abreast = Exact<F> && lanes<F> >= 8 ? wide_parts : 1;

/// Where a FragmentBatch has varying k, of `count`, for an element.
template <class F>
ASSAY_INLINE std::size_t varying_place(std::size_t element, std::size_t k, std::size_t count) {
  const std::size_t within = element % elements_abreast<F>;
  return (element - within) * count + k * elements_abreast<F> + within;
}

template <class F>
struct FragmentBatch {
  /// Always `square` for a shader that uses derivatives.
  BlockShape shape = BlockShape::row;
  /// Whole blocks, at most batch_blocks of them: pixel p of the batch is lane p % lanes of element p / lanes.
  /// Over the exact types, it and `varyings` have room for a whole batch, and spare colours may be
  /// overwritten.
  std::span<Fragment<F>> fragments;
  /// Shader::varyings.size() values for each element of `fragments`, by varying_place. A draw without a mesh
  /// has none: its texture coordinate is target_uv(coord, inverse_size).
  const F* varyings = nullptr;
  Vec2<float> inverse_size{};  // of the target
};

/// The texture coordinate of a draw without a mesh. GPUs interpolate it, so the envelope overloads this.
template <class F>
ASSAY_INLINE Vec2<F> target_uv(const Vec2<F>& coord, const Vec2<F>& inverse_size) {
  return coord * inverse_size;
}

template <class F>
struct VertexBatch {
  /// The arrays hold ceil(vertex_count / lanes) elements; spare lanes repeat the last vertex.
  int vertex_count = 0;
  /// `location_count` values for each element. Missing components are 0, and 1 for w.
  const Vec4<F>* attributes = nullptr;
  int location_count = 0;
  const Word<F>* vertex_index = nullptr;
  const Word<F>* instance_index = nullptr;

  Vec4<F>* positions = nullptr;  // out
  F* varyings = nullptr;         // out: Shader::varyings.size() values for each element

  [[nodiscard]] int elements() const { return (vertex_count + lanes<F> - 1) / lanes<F>; }
};

/// A draw's shader, with its uniforms and textures bound. Each thread has its own.
template <class F>
class Program {
 public:
  virtual ~Program() = default;
  /// At most batch_blocks * block_pixels vertices.
  virtual void shade(const VertexBatch<F>& batch) = 0;
  virtual void shade(const FragmentBatch<F>& batch) = 0;
};

}  // namespace assay
