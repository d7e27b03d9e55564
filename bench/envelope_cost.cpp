// Times the envelope beside the golden render: the best of several warm frames each, on one thread.
//   envelope_cost [--avx2] SCENE...
#include <fmt/core.h>

#include <cmath>
#include <ctime>

#include "cpu/envelope_renderer.hpp"
#include "judge/validate/recording.hpp"
#include "stages/registry.hpp"

namespace assay {
namespace {

/// Processor time, so that a busy machine disturbs it less.
double milliseconds_for(std::span<const Call> calls, auto& renderer) {
  const std::clock_t start = std::clock();
  for (const Call& call : calls) call.replay(renderer);
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double report_cost(const std::filesystem::path& path, const CpuOptions& options) {
  // Small scenes get more rounds, since one disturbance weighs more in them.
  constexpr int fewest_rounds = 3;
  constexpr std::clock_t least_time = CLOCKS_PER_SEC / 4;
  const Scene scene = load_scene(path, builtin_stages());
  const std::vector<Call> calls = record_frame(scene);
  const std::unique_ptr<Backend> golden = make_cpu_backend(options);
  golden->create(scene.images);
  EnvelopeRenderer envelope(scene.images, {}, options);
  double golden_ms = INFINITY;
  double envelope_ms = INFINITY;
  const std::clock_t start = std::clock();
  for (int round = 0; round < fewest_rounds || std::clock() - start < least_time; ++round) {
    golden_ms = std::min(golden_ms, milliseconds_for(calls, *golden));
    envelope_ms = std::min(envelope_ms, milliseconds_for(calls, envelope));
  }
  fmt::print("{:32} {:9.2f} {:9.2f} {:6.1f}\n", path.stem().string(), golden_ms, envelope_ms,
             envelope_ms / golden_ms);
  return envelope_ms / golden_ms;
}

}  // namespace
}  // namespace assay

int main(int argc, char** argv) try {
  assay::CpuOptions options{.threads = 1};
  const bool avx2 = argc > 1 && std::string_view(argv[1]) == "--avx2";
  if (avx2) options.simd = std::min(options.simd, assay::Simd::avx2);
  const std::vector<std::filesystem::path> operands(argv + (avx2 ? 2 : 1), argv + argc);
  const std::vector<std::filesystem::path> scenes = assay::find_scenes(operands);
  fmt::print("{:32} {:>9} {:>9} {:>6}\n", "ms", "golden", "envelope", "ratio");
  double log_sum = 0;
  for (const std::filesystem::path& path : scenes) log_sum += std::log(assay::report_cost(path, options));
  fmt::print("geometric mean {:.1f}\n", std::exp(log_sum / static_cast<double>(scenes.size())));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "envelope_cost: %s\n", error.what());
  return 2;
}
