// A draw with its envelopes resolved: what the envelope's pipeline is asked to do.
#pragma once

#include "frame/draw.hpp"
#include "pipeline/envelope/envelope.hpp"
#include "pipeline/envelope/precision.hpp"

namespace assay::envelope {

struct Job {
  const Draw& draw;
  std::vector<std::vector<const Envelope*>> textures;  // the levels of each binding
  /// Both are ready to be written.
  Envelope& target;
  Envelope* depth = nullptr;
  Precision precision;
  int threads = 0;
};

}  // namespace assay::envelope
