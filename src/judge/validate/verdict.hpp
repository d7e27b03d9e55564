// Puts a validation into words and pictures.
#pragma once

#include "judge/validate/validate.hpp"

namespace assay {

/// One pass's image as the golden renderer made it and as the GPU did, from the same inputs.
struct Evidence {
  const Image& golden;
  const Image& pixels;
  const Envelope& envelope;
  const Selection& selection;
};

/// Sets the comparison, the pictures and the example. `pixels` has the envelope's format, but any size.
void examine(const Evidence& evidence, const ValidateOptions& options, Validation& validation);

/// Once every pass is in: sets the totals, the summary, the facts and a note for each pass.
void summarize(const ValidateOptions& options, Validation& validation);

}  // namespace assay
