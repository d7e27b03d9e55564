// What Traced writes down about one invocation of a shader. Plain data, the same on every instruction set.
#pragma once

#include <optional>
#include <vector>

#include "number/operation.hpp"

namespace assay {

/// A line of a shader. Without a file, it stands for code that is not the shader's own.
struct SourceLine {
  const char* file = nullptr;
  int line = 0;
  bool operator==(const SourceLine&) const = default;
};

/// Most serious first. Operations raise the first seven; the rest are seen in images.
enum class Hazard : std::uint8_t {
  uninitialized,
  nan,
  infinite,
  undefined,
  not_portable,
  cancellation,
  reversed_edges,
  nan_input,
  overflow,
};

struct HazardSite {
  Hazard hazard = Hazard::nan;
  SourceLine where;
  /// Of an unset variable.
  const char* name = nullptr;
  bool operator==(const HazardSite&) const = default;
};

/// An index into Tape::steps. 0 stands for a constant or a uniform.
using StepId = std::uint32_t;

struct TapeValue {
  StepId step = 0;
  std::uint32_t bits = 0;
};

struct TapeStep {
  Operation operation = Operation::input;
  std::optional<Hazard> hazard;
  std::array<TapeValue, 3> operands{};
  std::uint32_t bits = 0;
  SourceLine where;
  /// Of an unset variable.
  const char* name = nullptr;
  /// Of a fetch: its index in Tape::fetches, and the channel.
  std::uint32_t fetch = 0;
  int channel = 0;
};

struct TapeName {
  const char* name = nullptr;
  int component = -1;  // -1 for a scalar
  ValueType type = ValueType::real;
  TapeValue value;
  SourceLine where;
};

struct TapeFetch {
  int slot = 0;
  int level = 0;
  /// Otherwise its coordinates are whole texels.
  bool filtered = true;
};

struct Tape {
  static constexpr std::size_t max_steps = 1'000'000;

  std::vector<TapeStep> steps{1};
  /// Those without a line are inputs.
  std::vector<TapeName> names;
  std::vector<TapeName> outputs;
  std::vector<TapeFetch> fetches;
  /// A boolean: the fragment was not discarded.
  TapeValue kept{0, 1};

  [[nodiscard]] bool full() const { return steps.size() >= max_steps; }
  /// Once the tape is full, results count as constants.
  StepId add(const TapeStep& step) {
    if (full()) return 0;
    steps.push_back(step);
    return static_cast<StepId>(steps.size() - 1);
  }
};

}  // namespace assay
