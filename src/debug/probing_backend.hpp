// The CPU renderer, with a way to run any draw's shader over Traced. The debugging tools derive from it.
#pragma once

#include "cpu/job_backend.hpp"
#include "debug/probe.hpp"

namespace assay::debug {

struct DebugOptions {
  CpuOptions cpu;
  FloatPrecision precision = FloatPrecision::full;
};

/// By itself, it renders at the given precision.
class ProbingBackend : public Backend {
 public:
  explicit ProbingBackend(const DebugOptions& options);

  void create(std::span<const ImageInfo> images) override;
  void clear(ImageId image, const Color& color) override { cpu_->clear(image, color); }
  void draw(const Draw& draw) override;
  void swap(ImageId a, ImageId b) override { cpu_->swap(a, b); }
  void write(ImageId image, const Image& pixels) override { cpu_->write(image, pixels); }
  const Image& read(ImageId image) override { return cpu_->read(image); }
  void finish() override {}

  [[nodiscard]] DrawJob job_for(const Draw& draw) { return cpu_->job_for(draw); }
  void run(DrawJob job, const Probe& probe);

  [[nodiscard]] const ImageInfo& image(ImageId id) const { return images_.at(id); }
  [[nodiscard]] FloatPrecision precision() const { return options_.precision; }

 private:
  DebugOptions options_;
  std::unique_ptr<JobBackend> cpu_;
  std::vector<ImageInfo> images_;
};

}  // namespace assay::debug
