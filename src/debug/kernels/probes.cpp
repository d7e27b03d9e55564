#include "debug/kernels/scan_program.hpp"
#include "debug/kernels/tape_program.hpp"
#include "debug/kernels/watch_program.hpp"

namespace assay::debug {
namespace {

void replace_program(NativeShading& shading, const DrawJob& job, const Probe& probe,
                     FloatPrecision precision) {
  if (const auto* scan = std::get_if<ScanProbe>(&probe)) {
    shading.program = std::make_unique<ScanProgram>(shading, job, precision, *scan);
  } else if (const auto* tape = std::get_if<TapeProbe>(&probe)) {
    shading.program = std::make_unique<TapeProgram>(shading, job, precision, *tape);
  } else if (const auto* watch = std::get_if<WatchProbe>(&probe)) {
    shading.program = std::make_unique<WatchProgram>(shading, job, precision, *watch);
  } else {
    shading.program = std::make_unique<ProbeProgram>(shading, job, precision);
  }
}

}  // namespace

extern "C" const ProbeKernels* ASSAY_KERNEL_ENTRY() {
  static constexpr ProbeKernels kernels{replace_program};
  return &kernels;
}

}  // namespace assay::debug
