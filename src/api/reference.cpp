#include <assay/assay.hpp>

#include "api/frames.hpp"
#include "base/file.hpp"
#include "base/float_environment.hpp"
#include "judge/validate/validate.hpp"
#include "scene/player.hpp"
#include "stages/registry.hpp"

namespace assay {
namespace {

LoadOptions to_load_options(const Settings& settings) {
  LoadOptions options{.time = settings.time, .settings = settings.set, .threads = settings.threads};
  if (settings.width != 0 || settings.height != 0) options.size = Size{settings.width, settings.height};
  if (settings.max_memory != 0) options.max_memory = settings.max_memory;
  for (const auto& [name, frame] : settings.inputs)
    options.inputs[name] = std::make_shared<Image>(to_image(frame));
  return options;
}

ValidateOptions to_validate_options(const Criteria& criteria, const CpuOptions& cpu) {
  for (const int bits : {criteria.subpixel_bits, criteria.subtexel_bits, criteria.mipmap_bits}) {
    if (bits < 1 || bits > 23) fail("a precision must be from 1 to 23 bits, not {}", bits);
  }
  ValidateOptions options{.precision = {criteria.subpixel_bits, criteria.subtexel_bits, criteria.mipmap_bits},
                          .cpu = cpu,
                          .selection = {.ignore_alpha = criteria.ignore_alpha},
                          .allowed_unbounded = criteria.allowed_unbounded,
                          .pictures = !criteria.report.empty()};
  if (criteria.mask) options.selection.mask = std::make_shared<Image>(to_image(*criteria.mask));
  if (const auto& box = criteria.region)
    options.selection.region = Region{(*box)[0], (*box)[1], (*box)[2], (*box)[3]};
  return options;
}

}  // namespace

struct Reference::State {
  State(Scene loaded, const Settings& settings)
      : scene(std::move(loaded)), cpu{.profile = settings.profile, .threads = settings.threads} {}

  Scene scene;
  CpuOptions cpu;
  // Made by the first render, which validate does not need.
  std::unique_ptr<Backend> backend;
  std::optional<Player> player;
};

Reference::Reference(std::unique_ptr<State> state) : state_(std::move(state)) {}
Reference::Reference(Reference&& other) noexcept = default;
Reference& Reference::operator=(Reference&& other) noexcept = default;
Reference::~Reference() = default;

Reference Reference::load(const std::filesystem::path& scene, const Settings& settings) {
  return Reference(
      std::make_unique<State>(load_scene(scene, builtin_stages(), to_load_options(settings)), settings));
}

Reference Reference::parse(std::string_view toml, const Settings& settings,
                           const std::filesystem::path& folder) {
  return Reference(std::make_unique<State>(
      parse_scene(toml, folder / "<scene>", builtin_stages(), to_load_options(settings)), settings));
}

void Reference::set_time(float seconds) { state_->scene.time = seconds; }

Frame Reference::render(std::string_view image) {
  const DefaultFloatEnvironment environment;
  const ImageId id = image.empty() ? state_->scene.output : state_->scene.find_image(image);
  if (!state_->player) {
    state_->backend = make_cpu_backend(state_->cpu);
    state_->player.emplace(state_->scene, *state_->backend);
  }
  state_->player->draw(state_->scene.time);
  return to_frame(state_->backend->read(id));
}

Verdict Reference::validate(const FrameView& frame, const Criteria& criteria) const {
  const DefaultFloatEnvironment environment;
  const Candidate candidate{criteria.image, std::make_shared<Image>(to_image(frame))};
  const Validation validation =
      validate_candidates(state_->scene, {&candidate, 1}, to_validate_options(criteria, state_->cpu));
  Verdict verdict{validation.passed(), validation.outside_pixels, validation.unbounded_pixels,
                  result_text(validation.result)};
  if (!verdict.passed && !criteria.report.empty()) {
    write_file(criteria.report, report_html({"assay validate", {validation.result}}));
    if (!verdict.explanation.ends_with('\n')) verdict.explanation += '\n';
    verdict.explanation += "The report is in " + criteria.report.string();
  }
  return verdict;
}

}  // namespace assay
