// Finds the images that an engine saved for a scene.
#pragma once

#include "judge/validate/validate.hpp"

namespace assay {

/// `NAME=PATH`. Text without `=`, or that names something on disk, is a path with no name.
struct NamedPath {
  explicit NamedPath(const std::string& text);

  std::string name;
  std::filesystem::path path;
};

struct CandidateFiles {
  std::vector<Candidate> candidates;
  /// Images that lie among the candidates, but are named after no pass or image.
  std::vector<std::filesystem::path> unused;
};

/// A file is the scene's output, or what its name says. In a folder, SCENE.png is the output, where SCENE is
/// `scene_name`, and SCENE/NAME.png is a pass or an image. So is NAME.png, for the `only_scene` of a run.
/// Any image extension will do. Throws if a folder has nothing for the scene.
CandidateFiles read_candidates(const Scene& scene, const std::string& scene_name,
                               std::span<const NamedPath> sources, bool only_scene);

}  // namespace assay
