// The door from ordinary code to the envelope's pipeline, which is compiled once for each instruction set.
#pragma once

#include "number/simd.hpp"
#include "pipeline/envelope/job.hpp"

namespace assay {

struct EnvelopeKernels {
  void (*clear)(Envelope& image, const Color& color, int threads);
  void (*draw)(const envelope::Job& job);
};

const EnvelopeKernels* envelope_kernels(Simd simd);

}  // namespace assay
