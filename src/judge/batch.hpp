// What judging many images takes, whether they come from files or from scenes.
#pragma once

#include <filesystem>
#include <map>

#include "judge/report/report.hpp"

namespace assay {

/// What to keep of each comparison, besides its figures.
struct Keep {
  /// For the HTML page.
  bool pictures = false;
  /// The folder for the heat maps of failures, as NAME.png. Empty for none.
  std::filesystem::path heat_maps;

  [[nodiscard]] std::filesystem::path heat_map_of(const std::string& name) const {
    return heat_maps / (name + ".png");
  }
};

/// As result_of, but the heat map is saved or dropped, so that many results take little memory.
Result kept_result(const std::string& name, const Image& reference, const Image& candidate,
                   CompareOptions options, const Keep& keep);

/// Times `judge`, and turns what it throws into an error result.
Result guarded_result(const std::string& name, const std::function<Result()>& judge);

/// Runs jobs side by side, and tells each how many threads it may use, so that a few large jobs keep
/// the cores as busy as many small ones do.
void share_cores(int jobs, int threads, const std::function<void(int job, int threads)>& body);

/// The image files under a folder, by their relative path with `/` and a lower-case extension.
std::map<std::string, std::filesystem::path> list_images(const std::filesystem::path& folder);

/// Throws if writing to `output`, which `option` names, would replace `input` or add to it.
void refuse_overlap(std::string_view option, const std::filesystem::path& output,
                    const std::filesystem::path& input);

}  // namespace assay
