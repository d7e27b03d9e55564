// One run of a shader, explained: every value beside what exact arithmetic gives and what a GPU may give.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "debug/probe.hpp"

namespace assay::debug {

struct SourcePlace {
  std::string file;  // empty outside the shader
  int line = 0;
  auto operator<=>(const SourcePlace&) const = default;

  static SourcePlace of(SourceLine where);
};

/// The last four members are for floats.
struct Quantity {
  ValueType type = ValueType::real;
  std::uint32_t bits = 0;
  /// The number of the step that made it; 0 for a constant, a uniform or an input.
  int step = 0;
  /// The variable that holds it, if there is one.
  std::string name;

  /// The same steps in binary64, from the same inputs and down the same branches.
  double shadow = 0;
  /// From the shadow, in units in the last place of the shader's precision.
  double ulps = 0;
  /// What a GPU may give from the same inputs. NaN if there is no bound.
  float low = 0;
  float high = 0;
};

struct Step {
  Operation operation = Operation::input;
  std::vector<Quantity> operands;
  Quantity result;
  SourcePlace place;
  /// Only where the step reaches an output.
  std::optional<Hazard> hazard;
  /// log2 of how much larger the result's error is than its operands', in ULP.
  double bits_lost = 0;
};

struct NamedValue {
  std::string name;
  SourcePlace place;
  /// Each one's own name says which it is, as in "color.x".
  std::vector<Quantity> components;
};

struct Tap {
  Pixel texel;
  /// Outside the image, where the sampler's border colour stands in.
  bool border = false;
  double weight = 0;
  Color color{};
};

struct Fetch {
  ImageId image = 0;
  int level = 0;
  Sampler sampler;
  /// Otherwise the coordinates are whole texels.
  bool filtered = true;
  std::array<float, 2> coordinates{};
  std::vector<Tap> taps;
  /// The channels that the shader asked for.
  std::vector<float> result;
  SourcePlace place;
};

struct Invocation {
  std::vector<NamedValue> inputs;
  /// Every assignment, in order.
  std::vector<NamedValue> values;
  std::vector<NamedValue> outputs;
  /// Those that lead to an output or a named value. Step n is at index n - 1.
  std::vector<Step> steps;
  std::vector<Fetch> fetches;
  /// The index of the step, among those that reach an output, that loses the most bits.
  std::optional<std::size_t> worst;
  /// There were more than Tape::max_steps, and the rest are missing.
  bool cut_short = false;

  [[nodiscard]] bool has_hazard() const;
};

/// The job's textures must still hold what the shader read.
Invocation explain(const Tape& tape, const DrawJob& job, FloatPrecision precision);

}  // namespace assay::debug
