// The door from ordinary code to the envelope's pipeline, which is compiled once for each instruction set.
#pragma once

#include "number/simd.hpp"
#include "pipeline/envelope/job.hpp"

namespace assay {

struct EnvelopeKernels {
  void (*clear)(Envelope& image, const Color& color, int threads);
  void (*draw)(const envelope::Job& job);
  /// One channel of one fetch from an exact image. Ranges are {low, high}, and NaN where unbounded.
  /// Unless `filtered`, the coordinates are whole texels.
  std::array<float, 2> (*fetch)(const Image& image, const Sampler& sampler, bool filtered,
                                std::array<float, 2> u, std::array<float, 2> v, int channel);
};

const EnvelopeKernels* envelope_kernels(Simd simd);

}  // namespace assay
