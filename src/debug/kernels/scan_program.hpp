// Counts the hazards that reach a shader's outputs. One that a select or a branch left behind never does.
#pragma once

#include <bit>

#include "debug/kernels/probe_program.hpp"

namespace assay::debug {

class ScanProgram final : public ProbeProgram {
 public:
  ScanProgram(NativeShading& shading, const DrawJob& job, FloatPrecision precision, const ScanProbe& probe)
      : ProbeProgram(shading, job, precision),
        probe_(probe),
        channels_(job.draw.blend.replaces() ? info_of(job.target.format()).channels : 4),
        largest_(largest_value(job.target.format())) {}

  void shade(const VertexBatch<Native>& batch) override {
    if (!vertex_shader_) vertex_shader_.emplace(job_, textures_, tracing::Context{});
    tracing::HazardBits& hazards = vertex_shader_->context.hazards;
    const std::size_t varyings = job_.draw.shader->varyings.size();
    for (int i = 0; i < batch.elements(); ++i) {
      const int used = std::min(batch.vertex_count - i * lanes<Native>, lanes<Native>);
      const Flags live = LaneAccess<Native>::mask_from_bits((1U << used) - 1);
      std::span<const Traced> outputs;
      do {
        outputs = vertex_shader_->shade(batch, i);
        Summary summary;
        for (const Traced& output : outputs) summary.add(output);
        report(summary, live, hazards, [&](const HazardSite& site, Flags where) {
          const auto vertices = tracing::each_lane(batch.vertex_index[i]);
          const auto instances = tracing::each_lane(batch.instance_index[i]);
          count(site, true, where, [&](int lane) { return Vertex{instances[lane], vertices[lane]}; });
        });
      } while (hazards.next_turn());
      for (int c = 0; c < 4; ++c) batch.positions[i][c] = outputs[c].value();
      for (std::size_t k = 0; k < varyings; ++k) batch.varyings[i * varyings + k] = outputs[4 + k].value();
    }
  }
  using ProbeProgram::shade;

 private:
  using Bits = tracing::Bits;
  using Flags = tracing::Flags;

  /// Of one invocation's outputs.
  struct Summary {
    Bits tags = 0U;
    /// An error of one 8-bit code or more.
    Flags visibly_off = Flags(false);
    /// Not finite, though no operation made it so: a constant was.
    Flags unexplained = Flags(false);

    ASSAY_INLINE void add(const Traced& output) {
      tags = tags | output.tag;
      visibly_off = visibly_off || abs(output.error) * 255.0F > larger(abs(output.value()), Native(1.0F));
      unexplained = unexplained ||
                    (!tracing::finite(output.value()) && (output.tag & tracing::HazardBits::explained) == 0U);
    }
  };

  void shade_some(const FragmentBatch<Native>& batch, int first, int elements) override {
    TracedShader& shader = fragment_shader();
    std::span<const Fragment<Traced>> shaded;
    do {
      shaded = shader.shade(batch, first, elements);
      for (int i = 0; i < elements; ++i)
        inspect(batch.fragments[first + i], shaded[i], shader.context.hazards);
    } while (shader.context.hazards.next_turn());
    lower(shaded, batch, first);
  }

  ASSAY_INLINE void inspect(const Fragment<Native>& input, const Fragment<Traced>& output,
                            const tracing::HazardBits& hazards) {
    const Flags kept = output.live.truth();
    Summary summary;
    Native brightest = 0.0F;
    ASSAY_UNROLL
    for (int c = 0; c < 4; ++c) {
      if (c >= channels_) break;
      summary.add(output.color[c]);
      brightest = larger(abs(output.color[c].value()), brightest);
    }
    if (job_.draw.shader->writes_depth) summary.add(output.depth);
    summary.tags = select(kept, summary.tags, Bits(0U)) | output.live.tag;
    summary.unexplained = summary.unexplained && kept;

    const auto count_pixels = [&](const HazardSite& site, Flags where) {
      const auto columns = tracing::each_lane(to_int(input.coord.x));
      const auto rows = tracing::each_lane(to_int(input.coord.y));
      count(site, false, where,
            [&](int lane) { return Pixel{static_cast<int>(columns[lane]), static_cast<int>(rows[lane])}; });
    };
    report(summary, input.live, hazards, count_pixels);
    if (!any(kept && brightest > 1.0F)) return;
    if (!std::exchange(bright_, true)) probe_.on_bright();
    const Flags overflows = kept && brightest > largest_ && brightest < infinity;
    if (any(overflows)) count_pixels({Hazard::overflow}, overflows);
  }

  ASSAY_INLINE static void report(const Summary& summary, Flags live, const tracing::HazardBits& hazards,
                                  const auto& count_lanes) {
    const Bits tags = select(live, summary.tags & ~tracing::HazardBits::explained, Bits(0U));
    if (!any(tags != 0U || (live && summary.unexplained))) [[likely]]
      return;
    count_lanes(HazardSite{Hazard::nan}, live && summary.unexplained);
    std::uint32_t present = 0;
    for (const std::uint32_t tag : tracing::each_lane(tags)) present |= tag;
    for (; present != 0; present &= present - 1) {
      const int bit = std::countr_zero(present);
      const HazardSite& site = hazards.site_of(bit);
      const Flags reached = (tags & (1U << bit)) != 0U;
      count_lanes(site, site.hazard == Hazard::cancellation ? reached && summary.visibly_off : reached);
    }
  }

  void count(const HazardSite& site, bool in_vertex_stage, Flags where, const auto& invocation) {
    if (!any(where)) return;
    auto& known = tallies_[in_vertex_stage ? 1 : 0];
    auto entry = std::ranges::find(known, site, &std::pair<HazardSite, HazardTally*>::first);
    if (entry == known.end()) entry = known.insert(entry, {site, &probe_.tally_for(site, in_vertex_stage)});
    for (std::uint32_t bits = mask_bits(where); bits != 0; bits &= bits - 1)
      entry->second->add(invocation(std::countr_zero(bits)));
  }

  const ScanProbe& probe_;
  int channels_;
  float largest_;
  bool bright_ = false;
  std::optional<TracedShader> vertex_shader_;
  std::array<std::vector<std::pair<HazardSite, HazardTally*>>, 2> tallies_;
};

}  // namespace assay::debug
