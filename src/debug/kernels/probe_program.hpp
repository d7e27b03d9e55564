// Stands in for a draw's program, and shades its fragments over Traced instead.
#pragma once

#include <optional>

#include "cpu/kernels/native_parts.hpp"
#include "debug/kernels/traced_shader.hpp"

namespace assay::debug {

class ProbeProgram : public Program<Native> {
 public:
  ProbeProgram(NativeShading& shading, const DrawJob& job, FloatPrecision precision)
      : job_(job),
        textures_(shading.textures),
        half_(precision == FloatPrecision::half),
        native_(std::move(shading.program)) {}

  void shade(const VertexBatch<Native>& batch) override { native_->shade(batch); }

  void shade(const FragmentBatch<Native>& batch) override {
    const auto total = static_cast<int>(batch.fragments.size());
    for (int first = 0; first < total; first += TracedShader::elements_at_once) {
      shade_some(batch, first, std::min(TracedShader::elements_at_once, total - first));
    }
  }

 protected:
  /// Whole blocks, from element `first`.
  virtual void shade_some(const FragmentBatch<Native>& batch, int first, int count) {
    lower(fragment_shader().shade(batch, first, count), batch, first);
  }

  void lower(std::span<const Fragment<Traced>> shaded, const FragmentBatch<Native>& batch, int first) {
    for (const Fragment<Traced>& fragment : shaded)
      fragment_shader_->lower(fragment, batch.fragments[first++]);
  }

  /// Shades one element as if it were the only live one.
  static const Fragment<Traced>& shade_alone(TracedShader& shader, const FragmentBatch<Native>& batch,
                                             int element) {
    const int place = element % block_elements;
    return shader.shade(batch, element - place, block_elements, element)[place];
  }

  TracedShader& fragment_shader() {
    if (!fragment_shader_)
      fragment_shader_.emplace(job_, textures_, tracing::Context{.half = half_, .on_name = on_name_});
    return *fragment_shader_;
  }

  const DrawJob& job_;
  const Texture<Native>* textures_;
  bool half_;
  decltype(tracing::Context::on_name) on_name_;

 private:
  std::unique_ptr<Program<Native>> native_;
  std::optional<TracedShader> fragment_shader_;
};

}  // namespace assay::debug
