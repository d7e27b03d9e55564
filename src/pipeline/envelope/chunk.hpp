// A chunk of shaded geometry, set up and binned for the envelope's rasterizer.
#pragma once

#include "pipeline/envelope/job.hpp"
#include "pipeline/envelope/triangle.hpp"
#include "pipeline/vertex_stage.hpp"

namespace assay::envelope {

struct Chunk {
  /// What the vertex shader gave, vertex by vertex.
  std::vector<std::array<Range, 4>> positions;
  std::vector<Range> varyings;

  std::vector<Triangle> triangles;
  TileBins bins;
  /// False if a triangle may be anywhere.
  bool bounded = true;

  /// Sets the last three from `positions`.
  void assemble(const Job& job, const ChunkRange& range);
};

}  // namespace assay::envelope
