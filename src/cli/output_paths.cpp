#include "cli/output_paths.hpp"

#include <algorithm>
#include <map>

#include "image/file.hpp"

namespace assay::cli {

std::vector<SceneOutput> plan_outputs(std::span<const std::filesystem::path> operands,
                                      const std::filesystem::path& output) {
  if (output.empty()) fail("name the output with -o: a .png or .exr file, or a folder");
  const bool is_folder =
      std::filesystem::is_directory(output) || (!output.has_extension() && !std::filesystem::exists(output));
  if (!is_folder) container_of(output);  // refuses another extension before any work

  std::vector<SceneOutput> plan;
  std::map<std::filesystem::path, std::filesystem::path> writers;
  for (const std::filesystem::path& operand : operands) {
    for (const std::filesystem::path& scene : find_scenes({&operand, 1})) {
      std::filesystem::path name = scene == operand ? scene.filename() : scene.lexically_relative(operand);
      plan.push_back({scene, is_folder ? output / name.replace_extension() : output, is_folder});
      if (const auto [other, is_new] = writers.emplace(plan.back().path, scene); !is_new) {
        fail("{} and {} would both be written to {}{}", other->second.string(), scene.string(),
             other->first.string(), is_folder ? "" : "; for several scenes, -o names a folder");
      }
    }
  }
  return plan;
}

std::filesystem::path numbered(const std::filesystem::path& path, int frame) {
  std::string name = path.filename().string();
  const auto put = [&](std::size_t first, std::size_t end, std::size_t digits) {
    return path.parent_path() / name.replace(first, end - first, fmt::format("{:0{}}", frame, digits));
  };
  if (const std::size_t last = name.rfind('#'); last != std::string::npos) {
    const std::size_t first = name.find_last_not_of('#', last) + 1;
    return put(first, last + 1, last + 1 - first);
  }
  for (std::size_t digits = 1; digits <= 9; ++digits) {
    const std::string pattern = digits == 1 ? "%d" : fmt::format("%0{}d", digits);
    if (const std::size_t at = name.find(pattern); at != std::string::npos)
      return put(at, at + pattern.size(), digits);
  }
  return path.parent_path() /
         fmt::format("{}_{:04}{}", path.stem().string(), frame, path.extension().string());
}

void refuse_to_replace_input(const std::filesystem::path& output, const Scene& scene) {
  for (const std::filesystem::path& input : scene.image_files) {
    if (std::error_code missing; std::filesystem::equivalent(output, input, missing)) {
      fail("{} is an image that {} reads; choose another output", output.string(), scene.path.string());
    }
  }
}

}  // namespace assay::cli
