#include "pipeline/envelope/envelope.hpp"

namespace assay {

Envelope::Envelope(Size size, Format format) : bounds_{Image(size, format), Image(size, format)} {
  forget_drawn();
}

std::array<Image, 2>& Envelope::bounds() {
  if (exact_) {
    bounds_ = {exact_->clone(), exact_->clone()};
    exact_.reset();
    forget_drawn();
  }
  return bounds_;
}

void Envelope::forget_drawn() {
  runs_in_row_ = (size().width + 15) / 16;
  drawn_.assign(run_of(0, size().height + 3), 0);
}

}  // namespace assay
