#include "cli/scene_options.hpp"

#include <charconv>
#include <cmath>

#include "gpu/gpu_backend.hpp"
#include "stages/registry.hpp"

namespace assay::cli {
namespace {

std::uint64_t parse_memory(const std::string& text) {
  const char* end = text.data() + text.size();
  double amount = 0;
  std::string_view unit(std::from_chars(text.data(), end, amount).ptr, end);
  if (unit.starts_with(' ')) unit.remove_prefix(1);
  if (unit.empty()) unit = "G";
  const std::size_t power = std::string_view("KMGTkmgt").find(unit[0]);
  unit.remove_prefix(1);
  if (!(amount > 0) || power == std::string_view::npos || !(unit.empty() || unit == "iB" || unit == "B")) {
    fail("--max-memory takes a size such as 512M or 16G, not \"{}\"", text);
  }
  return static_cast<std::uint64_t>(
      std::min(std::ldexp(amount, 10 * static_cast<int>(power % 4 + 1)), 0x1p62));
}

std::optional<GpuApi> gpu_api(const Arguments& arguments) {
  const std::size_t backend = arguments.choice("backend", {"cpu", "vulkan", "opengl"}).value_or(0);
  return backend == 0 ? std::nullopt : std::optional(static_cast<GpuApi>(backend - 1));
}

}  // namespace

OptionGroup scene_options() {
  return {"Scene",
          {{"size", "WxH", "Replace the scene's size"},
           {"time", "SECONDS", "Replace the scene's time"},
           {"set", "KEY=VALUE", "Change a key, such as pass.NAME.wave.0.radius=2; may be repeated"},
           {"max-memory", "SIZE", "Raise or lower the limit for a frame (default 8G)"},
           {"threads", "N", "Threads to use (default: every core)"},
           {"simd", "NAME", "An instruction set from `assay info` (default: the best)"},
           {"profile", "NAME", "Fixed-function arithmetic: ideal (default) or nvidia"},
           {"backend", "NAME", "cpu (default), vulkan or opengl"},
           {"device", "NAME", "A GPU's number or part of its name, from `assay info`"}}};
}

int thread_option(const Arguments& arguments) { return arguments.integer("threads", 0, 1024).value_or(0); }

LoadOptions load_options(const Arguments& arguments) {
  LoadOptions options{.settings = arguments.all("set"), .threads = thread_option(arguments)};
  if (const std::vector<int> size = arguments.integers("size", "WxH"); !size.empty())
    options.size = Size{size[0], size[1]};
  if (const std::optional<double> time = arguments.number("time", -1e30, 1e30))
    options.time = static_cast<float>(*time);
  if (const std::optional<std::string> memory = arguments.text("max-memory"))
    options.max_memory = parse_memory(*memory);
  return options;
}

CpuOptions cpu_options(const Arguments& arguments) {
  CpuOptions options;
  options.profile = static_cast<Profile>(arguments.choice("profile", {"ideal", "nvidia"}).value_or(0));
  if (const std::optional<std::string> simd = arguments.text("simd")) options.simd = parse_simd(*simd);
  options.threads = thread_option(arguments);
  return options;
}

Scene open_scene(const std::filesystem::path& path, const Arguments& arguments) {
  return load_scene(path, builtin_stages(), load_options(arguments));
}

bool wants_gpu(const Arguments& arguments) { return gpu_api(arguments).has_value(); }

std::unique_ptr<Backend> open_backend(const Arguments& arguments) {
  const CpuOptions cpu = cpu_options(arguments);
  if (const std::optional<GpuApi> api = gpu_api(arguments))
    return make_gpu_backend({*api, arguments.text("device").value_or("")});
  if (arguments.has("device")) fail("--device picks a GPU, so it needs --backend vulkan or --backend opengl");
  return make_cpu_backend(cpu);
}

std::vector<std::string> trace_words(const Arguments& arguments, const std::filesystem::path& scene) {
  std::vector<std::string> words = {arguments.program, "trace", scene.string()};
  for (const char* name : {"size", "time", "set", "max-memory", "profile", "precision"})
    arguments.repeat({name, "VALUE"}, words);
  return words;
}

OptionGroup sequence_options() {
  return {"Sequence",
          {{"frames", "A:B", "Frames A to B, inclusive; frame N is at N / fps seconds"},
           {"fps", "RATE", "Frames a second (default 60)"}}};
}

std::optional<Sequence> sequence_of(const Arguments& arguments) {
  constexpr int last_frame = 10'000'000;  // past this, a float cannot tell frames' times apart
  const std::optional<std::string> text = arguments.text("frames");
  if (!text) {
    if (arguments.has("fps")) fail("--fps needs --frames");
    return std::nullopt;
  }
  if (arguments.has("time")) fail("--frames sets each frame's time, so it cannot go with --time");
  const std::vector<int> ends = arguments.integers("frames", "A:B");
  if (ends[0] < 0 || ends[1] < ends[0] || ends[1] > last_frame) {
    fail("--frames A:B needs 0 <= A <= B <= {}, not {}", last_frame, *text);
  }
  return Sequence{ends[0], ends[1], arguments.number("fps", 1e-3, 1e6).value_or(Sequence{}.fps)};
}

}  // namespace assay::cli
