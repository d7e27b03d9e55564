#include "cli/output_paths.hpp"

#include <algorithm>
#include <map>

#include "cli/scene_options.hpp"
#include "image/file.hpp"

namespace assay::cli {
namespace {

/// Puts the number in place of `####` or `%04d` in the file's name, or else before its extension.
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

}  // namespace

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

std::vector<RenderedFile> files_to_render(const SceneOutput& output, const Scene& scene, Format format,
                                          const Arguments& arguments) {
  std::filesystem::path path = output.path;
  const std::optional<std::size_t> container = arguments.choice("format", {"png", "exr"});
  if (output.in_folder)
    path += container ? "." + *arguments.text("format") : std::string(lossless_extension(format));
  if (container && static_cast<Container>(*container) != container_of(path))
    fail("--format disagrees with {}", path.string());

  const std::optional<Sequence> sequence = sequence_of(arguments);
  std::vector<RenderedFile> files;
  if (!sequence) files.push_back({path, scene.time});
  for (int k = 0; sequence && k < sequence->count(); ++k) {
    const int frame = sequence->first + k;
    files.push_back({output.is_stream() ? path : numbered(path, frame), sequence->time_of(frame)});
  }
  for (const RenderedFile& file : files) scene.refuse_to_replace_input(file.path);
  return files;
}

}  // namespace assay::cli
