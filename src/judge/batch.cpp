#include "judge/batch.hpp"

#include <algorithm>
#include <chrono>
#include <future>

#include "base/fail.hpp"
#include "base/file.hpp"
#include "base/parallel.hpp"
#include "image/file.hpp"

namespace assay {

Result kept_result(const std::string& name, const Image& reference, const Image& candidate,
                   CompareOptions options, const Keep& keep) {
  options.heat_map = keep.pictures || !keep.heat_maps.empty();
  options.heat_map_if_equal = false;
  Result result = result_of(name, reference, candidate, options, keep.pictures);
  const bool save = result.status == Status::failed && !keep.heat_maps.empty();
  if (const std::shared_ptr<const Image> heat_map = std::move(result.comparison->heat_map);
      heat_map && save) {
    const std::filesystem::path path = keep.heat_map_of(name);
    write_image(path, *heat_map, {.threads = options.threads});
    result.facts.push_back({"heat_map", path.string()});
  }
  return result;
}

Result guarded_result(const std::string& name, const std::function<Result()>& judge) {
  const auto start = std::chrono::steady_clock::now();
  Result result;
  try {
    result = judge();
  } catch (const std::bad_alloc&) {
    result = {name, Status::error, "out of memory"};
  } catch (const std::exception& error) {
    result = {name, Status::error, error.what()};
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

void share_cores(int jobs, int threads, const std::function<void(int job, int threads)>& body) {
  const int workers = worker_count(threads);
  if (jobs == 0 || jobs >= workers) {
    parallel_for(jobs, threads, [&](int job, int) { body(job, 1); });
    return;
  }
  // Plain threads, because a worker of parallel_for cannot have workers of its own.
  const int each = (workers + jobs - 1) / jobs;
  std::vector<std::future<void>> others;
  for (int job = 1; job < jobs; ++job) others.push_back(std::async(std::launch::async, body, job, each));
  body(0, each);
  for (std::future<void>& other : others) other.get();
}

std::map<std::string, std::filesystem::path> list_images(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::map<std::string, fs::path> images;
  try {
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
      // macOS leaves a "._" file of attributes beside each file on foreign disks.
      if (!has_image_extension(entry) || entry.is_directory() ||
          entry.path().filename().string().starts_with("._"))
        continue;
      fs::path name = entry.path().lexically_relative(folder);
      const auto [known, added] =
          images.emplace(name.replace_extension(lowercase_extension(name)).generic_string(), entry);
      if (!added)
        fail("{} and {} differ only in the case of the extension", known->second.string(),
             entry.path().string());
    }
  } catch (const fs::filesystem_error& error) {
    fail("{}: cannot list the folder: {}", folder.string(), error.code().message());
  }
  return images;
}

void refuse_overlap(std::string_view option, const std::filesystem::path& output,
                    const std::filesystem::path& input) {
  if (output.empty()) return;
  std::error_code ignored;
  const auto resolved = [&](const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
  };
  const std::filesystem::path way = resolved(output).lexically_relative(resolved(input));
  if (!way.empty() && *way.begin() != "..")
    fail("{} {} would write into {}", option, output.string(), input.string());
}

}  // namespace assay
