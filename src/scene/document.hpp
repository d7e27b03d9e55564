// A scene's text, parsed, changed by --set and checked. Every Value points into one.
#pragma once

#include "scene/scene.hpp"

namespace assay {

struct SceneDocument {
  SceneDocument(std::string_view text, const std::filesystem::path& path, std::span<const Stage> stages,
                std::span<const std::string> settings);

  [[nodiscard]] Value root() const { return {tree, declaration}; }

  Parameter declaration;
  Node tree;
  std::vector<std::string> pass_names;
};

}  // namespace assay
