#include "judge/validate/candidate_files.hpp"

#include "base/fail.hpp"
#include "image/file.hpp"
#include "judge/batch.hpp"

namespace assay {
namespace {

void add_candidate(CandidateFiles& files, const std::string& name, const std::filesystem::path& path) {
  files.candidates.push_back({name, std::make_shared<Image>(read_image(path))});
}

void add_folder(CandidateFiles& files, const Scene& scene, const std::string& scene_name,
                const std::filesystem::path& folder, bool only_scene) {
  const std::size_t count_before = files.candidates.size();
  for (const auto& [relative, path] : list_images(folder)) {
    const std::filesystem::path name = std::filesystem::path(relative).replace_extension();
    const bool in_own_folder = name.parent_path() == scene_name;
    if (name == scene_name) {
      add_candidate(files, "", path);
    } else if (in_own_folder || (only_scene && !name.has_parent_path())) {
      if (has_pass_or_image(scene, name.filename().string())) {
        add_candidate(files, name.filename().string(), path);
      } else {
        files.unused.push_back(path);
      }
    }
  }
  if (files.candidates.size() == count_before) {
    fail("{0} has no image for this scene: expected {1}.png, or {1}/NAME.png for a pass or an image",
         folder.string(), scene_name);
  }
}

}  // namespace

NamedPath::NamedPath(const std::string& text) : path(text) {
  const std::size_t equals = text.find('=');
  std::error_code error;
  if (equals == std::string::npos || std::filesystem::exists(path, error)) return;
  name = text.substr(0, equals);
  path = text.substr(equals + 1);
}

CandidateFiles read_candidates(const Scene& scene, const std::string& scene_name,
                               std::span<const NamedPath> sources, bool only_scene) {
  CandidateFiles files;
  for (const NamedPath& source : sources) {
    if (source.name.empty() && std::filesystem::is_directory(source.path)) {
      add_folder(files, scene, scene_name, source.path, only_scene);
    } else if (only_scene) {
      add_candidate(files, source.name, source.path);
    } else {
      fail("with several scenes the candidates come in a folder, and {} is not one", source.path.string());
    }
  }
  return files;
}

}  // namespace assay
