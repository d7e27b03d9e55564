// A chunk of shaded geometry, set up and binned for the envelope's rasterizer.
#pragma once

#include "pipeline/envelope/job.hpp"
#include "pipeline/envelope/triangle.hpp"
#include "pipeline/vertex_stage.hpp"

namespace assay::envelope {

struct Chunk {
  /// What the vertex shader gave, vertex by vertex.
  std::vector<std::array<Range, 4>> positions;
  /// The lows and the highs, with room to load a whole vector from the last.
  std::array<std::vector<float>, 2> varyings;

  std::vector<Triangle> triangles;
  TileBins bins;
  /// False if a triangle may be anywhere.
  bool bounded = true;

  /// Sets `triangles`, `bins` and `bounded` from `positions`.
  void assemble(const Job& job, const ChunkRange& range);

 private:
  std::vector<Vertex> vertices_;
};

}  // namespace assay::envelope
