// Scenes from TOML text, with the built-in stages. Link `test_render`.
#pragma once

#include "cpu/cpu_backend.hpp"
#include "scene/player.hpp"
#include "stages/registry.hpp"

namespace assay::test {

/// Errors name the file "scene.toml", and paths start at `folder`.
inline Scene scene_from(std::string_view toml, const LoadOptions& options = {},
                        const std::filesystem::path& folder = "") {
  return parse_scene(toml, folder / "scene.toml", builtin_stages(), options);
}

/// At the scene's own time. `image` defaults to its output.
inline Image render_scene(const Scene& scene, std::string_view image = "", const CpuOptions& options = {}) {
  const std::unique_ptr<Backend> backend = make_cpu_backend(options);
  Player(scene, *backend).draw(scene.time);
  return backend->read(image.empty() ? scene.output : scene.find_image(image)).clone();
}

inline Image render_toml(std::string_view toml, const LoadOptions& options = {}) {
  return render_scene(scene_from(toml, options));
}

}  // namespace assay::test
