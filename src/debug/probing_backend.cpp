#include "debug/probing_backend.hpp"

namespace assay::debug {

ProbingBackend::ProbingBackend(const DebugOptions& options) : options_(options) {
  // Traced is not built for SSE4, and it must be as wide as the renderer. The pixels are the same.
  if (options_.cpu.simd == Simd::sse4) options_.cpu.simd = Simd::scalar;
  cpu_ = make_job_backend(options_.cpu);
}

void ProbingBackend::create(std::span<const ImageInfo> images) {
  images_.assign(images.begin(), images.end());
  cpu_->create(images);
}

void ProbingBackend::draw(const Draw& draw) {
  if (options_.precision == FloatPrecision::full) return cpu_->draw(draw);
  run(job_for(draw), PlainProbe{});
}

void ProbingBackend::run(DrawJob job, const Probe& probe) {
  job.replace_program = [&](NativeShading& shading) {
    probe_kernels(options_.cpu.simd)->replace_program(shading, job, probe, options_.precision);
  };
  cpu_->run(job);
}

}  // namespace assay::debug
