#include "scene/scene.hpp"

#include <algorithm>

#include "base/file.hpp"
#include "base/float_environment.hpp"
#include "scene/document.hpp"
#include "scene/pass_loader.hpp"

namespace assay {
namespace {

ImageId find_output(const Scene& scene, const Value& root, const ImageTable& images) {
  const Value name = root["output"];
  if (!name.given()) {
    if (scene.passes.empty())
      root.fail("the scene has no [[pass]] and no output, so there is nothing to render");
    return scene.passes.back().target;
  }
  const ImageId output = images.find(name);
  const auto writes = [&](const ScenePass& pass) { return pass.target == output; };
  if (!scene.images[output].content && std::ranges::none_of(scene.passes, writes)) {
    name.fail("no pass writes the output, \"{}\"", name.text());
  }
  return output;
}

}  // namespace

ImageId Scene::find_image(std::string_view name) const {
  std::vector<std::string> names;
  for (const ImageInfo& image : images) {
    if (image.name == name) return names.size();
    names.push_back(image.name);
  }
  fail("{} has no image \"{}\"{}", path.string(), name, suggestion(name, names));
}

Camera Scene::camera(float at_time, Size target) const {
  return read_camera(document->root()["camera"], at_time,
                     static_cast<float>(target.width) / static_cast<float>(target.height));
}

void Scene::refuse_to_replace_input(const std::filesystem::path& file) const {
  for (const std::filesystem::path& input : image_files) {
    if (std::error_code missing; std::filesystem::equivalent(file, input, missing)) {
      fail("{} is an image that {} reads; choose another output", file.string(), path.string());
    }
  }
}

Scene parse_scene(std::string_view text, const std::filesystem::path& path, std::span<const Stage> stages,
                  const LoadOptions& options) {
  const DefaultFloatEnvironment environment;
  if (text.size() > limits::scene_file_bytes) {
    fail("{}: a scene of {} bytes is past the limit of {}", path.string(), text.size(),
         limits::scene_file_bytes);
  }
  Scene scene{.path = path,
              .document = std::make_shared<SceneDocument>(text, path, stages, options.settings)};
  const Value root = scene.document->root();
  const Float2 size = root["size"].vec2(0);
  scene.size = options.size.value_or(Size{static_cast<int>(size[0]), static_cast<int>(size[1])});
  if (const auto [low, high] = std::minmax(scene.size.width, scene.size.height);
      low < 1 || high > limits::image_side) {
    fail("a size of {}x{} is outside the limit of 1 to {} pixels a side", scene.size.width, scene.size.height,
         limits::image_side);
  }
  scene.time = options.time.value_or(root["time"].number(0));
  scene.rate = root["rate"].number(0);
  static_cast<void>(scene.camera(scene.time, scene.size));  // refuses a bad camera before any image is read

  ImageTable images(scene, root, stages, options);
  load_passes(scene, images, stages);
  scene.output = find_output(scene, root, images);
  for (const Value& accept : root["accept"].items()) {
    scene.accepted.push_back({accept["kind"].text(), accept["pass"].text(), accept["file"].text(),
                              accept["line"].integer(0), accept["reason"].text(), accept.place()});
  }
  return scene;
}

Scene load_scene(const std::filesystem::path& path, std::span<const Stage> stages,
                 const LoadOptions& options) {
  return parse_scene(read_file(path, limits::scene_file_bytes), path, stages, options);
}

std::vector<std::filesystem::path> find_scenes(std::span<const std::filesystem::path> paths) {
  std::vector<std::filesystem::path> scenes;
  for (const std::filesystem::path& path : paths) {
    if (!std::filesystem::is_directory(path)) {
      scenes.push_back(path);
      continue;
    }
    const auto first = static_cast<std::ptrdiff_t>(scenes.size());
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      // Such as an editor's .taplo.toml, or the ._ files that macOS leaves.
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (!hidden && !entry.is_directory() && lowercase_extension(entry.path()) == ".toml")
        scenes.push_back(entry.path());
    }
    if (std::ssize(scenes) == first) fail("{} holds no .toml scene", path.string());
    std::sort(scenes.begin() + first, scenes.end());
  }
  return scenes;
}

}  // namespace assay
