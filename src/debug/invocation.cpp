#include "debug/invocation.hpp"

#include <algorithm>
#include <cmath>

#include "debug/footprint.hpp"
#include "debug/replay.hpp"
#include "number/scalar.hpp"

namespace assay::debug {
namespace {

/// The steps that the roots were computed from. A select leads only to the side that it took.
std::vector<bool> steps_behind(const Tape& tape, const std::vector<StepId>& roots) {
  std::vector<bool> needed(tape.steps.size());
  for (const StepId root : roots) needed[root] = true;
  for (std::size_t id = tape.steps.size() - 1; id > 0; --id) {
    if (!needed[id]) continue;
    const TapeStep& step = tape.steps[id];
    const int not_taken = !is_select(step.operation) ? -1 : step.operands[0].bits != 0 ? 2 : 1;
    // One operand of && or || may settle it alone.
    const bool logic = step.operation == Operation::both || step.operation == Operation::either;
    for (int i = 0; i < info_of(step.operation).arity; ++i) {
      if (i != not_taken && (!logic || step.operands[i].bits == step.bits))
        needed[step.operands[i].step] = true;
    }
  }
  return needed;
}

double ulps_between(float value, double shadow, FloatPrecision precision) {
  if (value == shadow || (std::isnan(value) && std::isnan(shadow))) return 0;
  if (!std::isfinite(value) || !std::isfinite(shadow)) return infinity;
  const bool half = precision == FloatPrecision::half;
  const int exponent =
      std::max(std::ilogb(std::max<double>(std::abs(value), std::abs(shadow))), half ? -14 : -126);
  return std::ldexp(std::abs(value - shadow), (half ? 10 : 23) - exponent);
}

std::string component_name(const TapeName& name) {
  if (name.component < 0) return name.name;
  return name.name + (name.component < 4 ? std::string{'.', "xyzw"[name.component]}
                                         : "[" + std::to_string(name.component) + "]");
}

class Explainer {
 public:
  Explainer(const Tape& tape, const DrawJob& job, FloatPrecision precision)
      : tape_(tape),
        job_(job),
        precision_(precision),
        replayed_(replay(tape, job, precision)),
        numbers_(tape.steps.size()),
        names_(tape.steps.size()) {}

  Invocation run() {
    std::vector<StepId> roots{tape_.kept.step};
    for (const TapeName& output : tape_.outputs) {
      if (tape_.kept.bits != 0) roots.push_back(output.value.step);
    }
    const std::vector<bool> reaches_output = steps_behind(tape_, roots);
    for (const TapeName& name : tape_.names) {
      roots.push_back(name.value.step);
      if (name.value.step != 0 && names_[name.value.step].empty())
        names_[name.value.step] = component_name(name);
    }
    const std::vector<bool> shown = steps_behind(tape_, roots);

    for (StepId id = 1; id < tape_.steps.size(); ++id) {
      if (shown[id] && tape_.steps[id].where.file != nullptr) add_step(id, reaches_output[id]);
    }
    add_fetches(shown);
    for (const TapeName& name : tape_.names)
      add_name(name, name.where.file != nullptr ? result_.values : result_.inputs);
    for (const TapeName& name : tape_.outputs) add_name(name, result_.outputs);
    result_.cut_short = tape_.full();
    return std::move(result_);
  }

 private:
  [[nodiscard]] Quantity quantity(TapeValue value, ValueType type) const {
    Quantity result{type, value.bits, numbers_[value.step], names_[value.step]};
    if (type != ValueType::real) return result;
    const float real = from_bits(value.bits);
    const Replayed again = value.step == 0 ? Replayed{real, real, real} : replayed_[value.step];
    result.shadow = again.shadow;
    result.ulps = ulps_between(real, again.shadow, precision_);
    result.low = again.low;
    result.high = again.high;
    return result;
  }

  void add_step(StepId id, bool reaches_output) {
    const TapeStep& taped = tape_.steps[id];
    const OperationInfo& info = info_of(taped.operation);
    numbers_[id] = static_cast<int>(result_.steps.size()) + 1;
    if (taped.name != nullptr) names_[id] = taped.name;
    Step step{.operation = taped.operation,
              .result = quantity({id, taped.bits}, info.result),
              .place = SourcePlace::of(taped.where)};
    double inherited = 0.5;
    for (int i = 0; i < info.arity; ++i) {
      step.operands.push_back(quantity(
          taped.operands[i], is_select(taped.operation) && i == 0 ? ValueType::boolean : info.operands));
      inherited = std::max(inherited, step.operands.back().ulps);
    }
    if (std::isfinite(step.result.ulps) && step.result.ulps > inherited)
      step.bits_lost = std::log2(step.result.ulps / inherited);
    if (reaches_output) {
      step.hazard = taped.hazard;
      if (step.bits_lost > (result_.worst ? result_.steps[*result_.worst].bits_lost : 0))
        result_.worst = result_.steps.size();
    }
    result_.steps.push_back(std::move(step));
  }

  void add_fetches(const std::vector<bool>& shown) {
    for (std::size_t first = 1; first < tape_.steps.size(); ++first) {
      const TapeStep& step = tape_.steps[first];
      if (step.operation != Operation::fetch || step.channel != 0) continue;
      std::vector<float> channels;
      bool used = false;
      for (std::size_t id = first; id < tape_.steps.size() && tape_.steps[id].operation == Operation::fetch &&
                                   tape_.steps[id].fetch == step.fetch;
           ++id) {
        channels.push_back(from_bits(tape_.steps[id].bits));
        used = used || shown[id];
      }
      if (!used) continue;
      const TapeFetch& fetch = tape_.fetches[step.fetch];
      const TextureBinding& binding = job_.draw.textures[fetch.slot];
      const float u = from_bits(step.operands[0].bits);
      const float v = from_bits(step.operands[1].bits);
      result_.fetches.push_back({binding.levels[fetch.level],
                                 fetch.level,
                                 binding.sampler,
                                 fetch.filtered,
                                 {u, v},
                                 Footprint(job_, fetch).taps(u, v),
                                 std::move(channels),
                                 SourcePlace::of(step.where)});
    }
  }

  /// The components of a vector come one after another.
  void add_name(const TapeName& name, std::vector<NamedValue>& list) {
    const SourcePlace place = SourcePlace::of(name.where);
    const bool continues = !list.empty() && list.back().name == name.name && list.back().place == place &&
                           name.component > last_component_;
    if (!continues) list.push_back({name.name, place});
    last_component_ = name.component;
    list.back().components.push_back(quantity(name.value, name.type));
    list.back().components.back().name = component_name(name);
  }

  const Tape& tape_;
  const DrawJob& job_;
  FloatPrecision precision_;
  // These three are indexed by StepId.
  std::vector<Replayed> replayed_;
  std::vector<int> numbers_;
  std::vector<std::string> names_;
  int last_component_ = -1;
  Invocation result_;
};

}  // namespace

SourcePlace SourcePlace::of(SourceLine where) {
  if (where.file == nullptr) return {};
  // A compiler cache may hand the compiler another path to a built-in stage.
  const std::string_view file = where.file;
  const std::size_t start = file.ends_with(".hpp") ? file.rfind("src/stages/") : 0;
  return {std::string(file.substr(start == std::string_view::npos ? 0 : start)), where.line};
}

bool Invocation::has_hazard() const {
  return std::ranges::any_of(
      steps, [](const Step& step) { return step.hazard && step.hazard != Hazard::cancellation; });
}

Invocation explain(const Tape& tape, const DrawJob& job, FloatPrecision precision) {
  return Explainer(tape, job, precision).run();
}

}  // namespace assay::debug
