// Draws a named value in place of the shader's colour.
#pragma once

#include <set>

#include "debug/kernels/probe_program.hpp"

namespace assay::debug {

class WatchProgram final : public ProbeProgram {
 public:
  WatchProgram(NativeShading& shading, const DrawJob& job, FloatPrecision precision, const WatchProbe& probe)
      : ProbeProgram(shading, job, precision), probe_(probe) {
    on_name_ = [this](const TapeName& name, const tracing::Cell& value, tracing::Flags assigned) {
      if (seen_.emplace(name.name, name.component).second) probe_.on_name(name.name, name.component);
      if (name.component >= 4 || probe_.name != name.name) return;
      Native& kept = watched_[std::max(name.component, 0)];
      kept = select(assigned, name.type == ValueType::real ? value.value() : from_int(value.bits), kept);
    };
  }

 private:
  // A name does not say which element it is for, so they take turns.
  void shade_some(const FragmentBatch<Native>& batch, int first, int count) override {
    for (int i = first; i < first + count; ++i) {
      Fragment<Native>& fragment = batch.fragments[i];
      if (!any(fragment.live)) continue;
      for (int c = 0; c < 4; ++c) watched_[c] = WatchProbe::unassigned;
      fragment_shader().lower(shade_alone(fragment_shader(), batch, i), fragment);
      fragment.color = watched_;
    }
  }

  const WatchProbe& probe_;
  Vec4<Native> watched_{};
  std::set<std::pair<const char*, int>> seen_;
};

}  // namespace assay::debug
