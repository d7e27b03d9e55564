// A draw with its envelopes resolved: what the envelope's pipeline is asked to do.
#pragma once

#include "frame/draw.hpp"
#include "pipeline/envelope/envelope.hpp"
#include "pipeline/envelope/precision.hpp"

namespace assay::envelope {

struct Chunk;

struct Job {
  const Draw& draw;
  std::vector<std::vector<const Envelope*>> textures;  // the levels of each binding
  /// Both are ready to be written.
  Envelope& target;
  Envelope* depth = nullptr;
  Precision precision;
  int threads = 0;
  /// Memory to work in, which outlives the draw because fresh pages cost more than filling them.
  std::vector<Chunk>& chunks;
};

}  // namespace assay::envelope
