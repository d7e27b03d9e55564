// assay bench
#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "cli/scene_options.hpp"
#include "scene/player.hpp"

namespace assay::cli {
namespace {

// Milliseconds for each frame, sorted.
std::vector<double> time_frames(Player& player, Backend& backend, const Arguments& arguments) {
  constexpr std::size_t fewest_runs = 5;
  constexpr std::size_t most_runs = 100'000;
  const std::optional<Sequence> sequence = sequence_of(arguments);
  const std::optional<int> runs = sequence ? sequence->count() : arguments.integer("runs", 1, most_runs);
  const double budget = 1000 * arguments.number("seconds", 0, 3600).value_or(1);
  const auto timed = [&](std::size_t run) {
    const auto start = std::chrono::steady_clock::now();
    player.draw(sequence ? sequence->time_of(sequence->first + static_cast<int>(run)) : player.scene().time);
    backend.finish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  };
  // The first frame runs the steps before it, touches memory and compiles a GPU's shaders.
  timed(0);
  timed(0);
  std::vector<double> times;
  double spent = 0;
  while (runs ? std::ssize(times) < *runs
              : times.size() < fewest_runs || (spent < budget && times.size() < most_runs)) {
    spent += times.emplace_back(timed(times.size()));
  }
  std::ranges::sort(times);
  return times;
}

Exit run_bench(const Arguments& arguments) {
  const std::unique_ptr<Backend> backend = open_backend(arguments);
  Player player(open_scene(arguments.operands[0], arguments), *backend);
  const std::vector<double> times = time_frames(player, *backend, arguments);
  const double median = (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
  const Size size = player.scene().images[player.scene().output].size;

  const CpuOptions cpu = cpu_options(arguments);
  std::string where = arguments.text("backend").value_or("cpu");
  Json result = {{"scene", arguments.operands[0]}, {"width", size.width},
                 {"height", size.height},          {"backend", where},
                 {"runs", times.size()},           {"median_ms", median},
                 {"min_ms", times.front()},        {"max_ms", times.back()}};
  if (!wants_gpu(arguments)) {
    result.update({{"simd", name_of(cpu.simd)},
                   {"threads", worker_count(cpu.threads)},
                   {"profile", name_of(cpu.profile)}});
    where += fmt::format(" ({}, {} threads, {})", name_of(cpu.simd), worker_count(cpu.threads),
                         name_of(cpu.profile));
  }
  if (arguments.json()) {
    print_json(result);
  } else {
    fmt::print("{}: {}x{} on {}\nmedian {:.3f} ms, from {:.3f} to {:.3f} over {} frames; {:.1f} Mpixel/s\n",
               arguments.operands[0], size.width, size.height, where, median, times.front(), times.back(),
               times.size(), 1e-3 * size.width * size.height / median);
  }
  return Exit::pass;
}

}  // namespace

Command bench_command() {
  return {
      "bench",
      "Time warm frames, without file I/O",
      "SCENE",
      {"assay bench scene.toml --size 1920x1080 --threads 2"},
      {{"Timing",
        {{"seconds", "S", "Keep timing for this long (default 1)"}, {"runs", "N", "Time exactly N frames"}}},
       sequence_options(),
       scene_options()},
      run_bench};
}

}  // namespace assay::cli
