#include "stages/registry.hpp"

namespace assay {

// Each is defined in the folder of its name.
Stage copy_stage();
Stage shockwave_stage();
Stage haze_stage();
Stage beams_stage();
Stage blur4_stage();
Stage trail_stage();
Stage terrain_stage();
Stage mesh_stage();
Stage shader_stage();

std::span<const Stage> builtin_stages() {
  static const std::vector<Stage> stages = {
      copy_stage(),  shockwave_stage(), haze_stage(), beams_stage(),  blur4_stage(),
      trail_stage(), terrain_stage(),   mesh_stage(), shader_stage(),
  };
  return stages;
}

}  // namespace assay
