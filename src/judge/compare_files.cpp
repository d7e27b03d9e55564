#include "judge/compare_files.hpp"

#include <future>

#include "base/fail.hpp"
#include "image/file.hpp"

namespace assay {
namespace {

/// A path is empty if that side has no such file.
struct FilePair {
  std::string name;
  std::filesystem::path reference;
  std::filesystem::path candidate;

  /// Decoding is nearly all of a comparison's time, so both files are decoded at once.
  [[nodiscard]] std::pair<Image, Image> read(int threads) const {
    std::future<ImageFile> second = std::async(threads == 1 ? std::launch::deferred : std::launch::async,
                                               read_image_file, candidate, threads);
    Image first = read_image_file(reference, threads).image;
    return {std::move(first), second.get().image};
  }
};

std::vector<FilePair> pair_files(const std::filesystem::path& references,
                                 const std::filesystem::path& candidates) {
  std::map<std::string, FilePair> by_name;
  for (const auto& [name, path] : list_images(references)) by_name[name].reference = path;
  for (const auto& [name, path] : list_images(candidates)) by_name[name].candidate = path;

  std::vector<FilePair> pairs;
  std::map<std::filesystem::path, std::size_t> lone_by_stem;
  for (auto& [name, pair] : by_name) {
    pair.name = name;
    if (pair.reference.empty() || pair.candidate.empty()) {
      const auto [lone, is_first] =
          lone_by_stem.emplace(std::filesystem::path(name).replace_extension(), pairs.size());
      if (!is_first && pairs[lone->second].reference.empty() != pair.reference.empty()) {
        FilePair& other = pairs[lone->second];
        other = pair.reference.empty() ? FilePair{other.name, other.reference, pair.candidate}
                                       : FilePair{name, pair.reference, other.candidate};
        lone_by_stem.erase(lone);
        continue;
      }
    }
    pairs.push_back(std::move(pair));
  }
  return pairs;
}

Result compare_in_folders(const FilePair& files, const CompareOptions& options, const Keep& keep) {
  if (files.candidate.empty()) return {files.name, Status::failed, "there is no candidate of this name"};
  if (files.reference.empty()) return {files.name, Status::failed, "there is no reference of this name"};
  const auto [reference, candidate] = files.read(options.threads);
  return kept_result(files.name, reference, candidate, options, keep);
}

Result compare_two_files(const FilePair& files, CompareOptions options, const Keep& keep) {
  if (!keep.heat_maps.empty()) container_of(keep.heat_maps);  // refuse a bad name before the work
  options.heat_map = keep.pictures || !keep.heat_maps.empty();
  const auto [reference, candidate] = files.read(options.threads);
  Result result = result_of(files.name, reference, candidate, options, keep.pictures);
  if (keep.heat_maps.empty()) return result;
  if (result.comparison->heat_map) {
    write_image(keep.heat_maps, *result.comparison->heat_map, {.threads = options.threads});
    result.facts.push_back({"heat_map", keep.heat_maps.string()});
  } else {
    result.notes.emplace_back("no heat map was written, because the sizes differ");
  }
  return result;
}

}  // namespace

Report compare_paths(const std::filesystem::path& reference, const std::filesystem::path& candidate,
                     const CompareOptions& options, const Keep& keep) {
  for (const std::filesystem::path& input : {reference, candidate}) {
    if (!std::filesystem::exists(input)) fail("{}: no such file or folder", input.string());
    refuse_overlap("--heatmap", keep.heat_maps, input);
  }
  const bool folders = std::filesystem::is_directory(reference);
  if (folders != std::filesystem::is_directory(candidate)) {
    fail("{} and {} must be two files or two folders", reference.string(), candidate.string());
  }
  Report report = {"assay compare"};
  if (std::error_code pipes; std::filesystem::equivalent(reference, candidate, pipes)) {
    report.notes.push_back(fmt::format("{} was compared with itself", reference.string()));
  }
  if (!folders) {
    report.results.push_back(compare_two_files({candidate.string(), reference, candidate}, options, keep));
    return report;
  }

  const std::vector<FilePair> pairs = pair_files(reference, candidate);
  if (pairs.empty()) fail("there are no images in {} or {}", reference.string(), candidate.string());
  report.results.resize(pairs.size());
  share_cores(static_cast<int>(pairs.size()), options.threads, [&](int i, int threads) {
    CompareOptions own = options;
    own.threads = threads;
    report.results[i] =
        guarded_result(pairs[i].name, [&] { return compare_in_folders(pairs[i], own, keep); });
  });
  return report;
}

}  // namespace assay
