// `assay check`: renders scenes and compares each with its golden, or approves it as the new one.
#pragma once

#include "cpu/cpu_backend.hpp"
#include "judge/batch.hpp"
#include "judge/check/suite.hpp"
#include "scene/scene.hpp"

namespace assay {

struct CheckOptions {
  std::filesystem::path references;
  /// Write the goldens that are missing or fail, and those that record another arithmetic, profile or time.
  /// Without it, nothing under `references` is touched.
  bool update = false;
  /// The folder for the renders that fail. Empty for none.
  std::filesystem::path failures;
  Keep keep;
  CompareOptions compare;

  std::span<const Stage> stages;
  LoadOptions load;
  CpuOptions cpu;
  /// Renders in place of the CPU, a scene at a time.
  Backend* gpu = nullptr;

  /// For the commands that a failure suggests: this run's own without its filter, and `assay trace` with
  /// the options that change pixels. None is suggested if they are empty.
  std::vector<std::string> check_command;
  std::function<std::vector<std::string>(const std::filesystem::path& scene)> trace_command;
  /// Called as each scene ends, on any thread.
  std::function<void()> on_progress = [] {};
};

/// A scene that cannot be rendered gives an error result, and the others still run.
Report check_scenes(const std::vector<SuiteScene>& scenes, const CheckOptions& options);

/// A note on the images under `references` that belong to none of the scenes, if there are any.
std::optional<std::string> unused_goldens_note(const std::vector<SuiteScene>& scenes,
                                               const std::filesystem::path& references);

}  // namespace assay
