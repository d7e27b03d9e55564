// Writes down every operation of one pixel's fragments, or of one vertex.
#pragma once

#include <bit>

#include "debug/kernels/probe_program.hpp"

namespace assay::debug {

class TapeProgram final : public ProbeProgram {
 public:
  TapeProgram(NativeShading& shading, const DrawJob& job, FloatPrecision precision, const TapeProbe& probe)
      : ProbeProgram(shading, job, precision), probe_(probe) {}

  void shade(const VertexBatch<Native>& batch) override {
    ProbeProgram::shade(batch);
    for (int i = 0; probe_.vertex && i < batch.elements(); ++i) {
      const tracing::Flags wanted =
          batch.vertex_index[i] == probe_.vertex->index && batch.instance_index[i] == probe_.vertex->instance;
      if (!any(wanted)) continue;
      Tape tape;
      TracedShader shader(job_, textures_, recording(tape, wanted, false));
      const std::span<const Traced> outputs = shader.shade(batch, i);
      for (int c = 0; c < 4; ++c) add_output(shader, "position", c, outputs[c]);
      for (std::size_t k = 4; k < outputs.size(); ++k) {
        add_output(shader, shader.varying_name(k - 4).first.c_str(), shader.varying_name(k - 4).second,
                   outputs[k]);
      }
      probe_.on_tape(tape);
    }
  }
  using ProbeProgram::shade;

 private:
  void shade_some(const FragmentBatch<Native>& batch, int first, int count) override {
    for (int i = first; i < first + count; ++i) {
      Fragment<Native>& fragment = batch.fragments[i];
      if (probe_.vertex) fragment.live = tracing::Flags(false);
      if (!any(fragment.live)) continue;
      // A program of its own, so that what it computes only once is on this tape too.
      Tape tape;
      TracedShader shader(job_, textures_, recording(tape, fragment.live, half_));
      const Fragment<Traced>& shaded = shade_alone(shader, batch, i);
      shader.lower(shaded, fragment);
      for (int c = 0; c < 4; ++c)
        add_output(shader, "color", c, tracing::Cell{to_bits(fragment.color[c]), 0.0F, shaded.color[c].tag});
      if (job_.draw.shader->writes_depth) add_output(shader, "depth", -1, shaded.depth);
      tape.kept = shader.context.taped(shaded.live);
      probe_.on_tape(tape);
    }
  }

  static tracing::Context recording(Tape& tape, tracing::Flags wanted, bool half) {
    const auto on_name = [&tape](TapeName name, const tracing::Cell& value, tracing::Flags assigned) {
      if (!tracing::current->holds(assigned) || tape.names.size() >= Tape::max_steps) return;
      name.value = tracing::current->taped(value);
      tape.names.push_back(name);
    };
    return {.half = half, .tape = &tape, .lane = std::countr_zero(mask_bits(wanted)), .on_name = on_name};
  }

  static void add_output(const TracedShader& shader, const char* name, int component,
                         const tracing::Cell& value) {
    shader.context.tape->outputs.push_back(
        {.name = name, .component = component, .value = shader.context.taped(value)});
  }

  const TapeProbe& probe_;
};

}  // namespace assay::debug
