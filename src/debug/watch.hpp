// A shader's named value, over the whole frame.
#pragma once

#include "debug/probing_backend.hpp"
#include "scene/scene.hpp"

namespace assay::debug {

struct WatchedValue {
  std::string name;
  std::string pass;
  int components = 1;
  /// rgba32f. A pixel has the last value assigned by its last fragment, or else WatchProbe::unassigned.
  Image values;
};

/// In the frame at the scene's own time, from that pass or else the last that has the name.
/// Throws an Error that lists the names there are.
WatchedValue watch(const Scene& scene, const std::string& name, std::string_view pass,
                   const DebugOptions& options);

}  // namespace assay::debug
