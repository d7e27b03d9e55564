#include "debug/kernels/traced_texture.hpp"
#include "spirv/execute/functions.hpp"

namespace assay::spirv {

/// One step, where the general form would be a long division.
template <>
TracedWord quotient<Traced>(const TracedWord& dividend, const TracedWord& divisor) {
  const tracing::Call call(assay::Operation::word_divide, {});
  TracedWord result;
  tracing::give_exact(result, quotient<Native>(dividend.bits, divisor.bits), dividend.tag | divisor.tag,
                      dividend, divisor, call);
  if (any(divisor.bits == 0U)) tracing::raise(result, Hazard::undefined, divisor.bits == 0U, call.place());
  return result;
}

}  // namespace assay::spirv

// The specialisations above must be seen first.
#include "spirv/execute/run/executor.hpp"

namespace assay {

template std::unique_ptr<Program<Traced>> spirv::make_executor(const Draw&, const Texture<Traced>*);

}  // namespace assay
