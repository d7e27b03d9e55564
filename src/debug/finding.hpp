// What `scan` reports.
#pragma once

#include "debug/invocation.hpp"

namespace assay::debug {

/// Only an error fails a run.
enum class Severity : std::uint8_t { error, warning, note };

constexpr std::string_view name_of(Severity severity) {
  constexpr std::array<std::string_view, 3> names = {"error", "warning", "note"};
  return names[static_cast<std::size_t>(severity)];
}

struct HazardInfo {
  std::string_view name;
  Severity severity;
};

/// In the order of Hazard.
inline constexpr std::array<HazardInfo, 9> hazard_table = {{
    {"uninitialized", Severity::error},
    {"nan", Severity::error},
    {"infinity", Severity::error},
    {"undefined", Severity::error},
    {"not_portable", Severity::error},
    {"cancellation", Severity::warning},
    {"reversed_edges", Severity::note},
    {"nan_input", Severity::error},
    {"overflow", Severity::error},
}};

constexpr const HazardInfo& info_of(Hazard hazard) { return hazard_table[static_cast<std::size_t>(hazard)]; }

/// One kind of hazard, on one line, in one pass.
struct Finding {
  Hazard kind = Hazard::nan;
  std::string pass;
  /// In the shader; or the pass's place in the scene, where no line of a shader is to blame.
  SourcePlace place;
  std::string message;
  /// Of pixels; or of vertices, if the example is one.
  std::uint64_t count = 0;

  std::variant<Pixel, Vertex> example;
  /// The image that the example pixel is in, and the draw that made it.
  ImageId image = 0;
  std::int64_t draw = 0;
  /// The example's operation, if one is to blame.
  std::optional<Step> step;

  /// Set, perhaps to an empty reason, if the scene accepts it.
  std::optional<std::string> accepted;

  [[nodiscard]] bool fails() const { return info_of(kind).severity == Severity::error && !accepted; }
};

/// What is wrong with a step, in a sentence.
std::string hazard_message(Hazard hazard, const Step& step);

/// The step that raised a hazard at that place. Without a place, the one where an output first passed
/// `largest`.
const Step* find_culprit(const Invocation& invocation, Hazard hazard, const SourcePlace& place,
                         float largest);

/// Where a variable was first given a value past `largest`, or one that is not finite.
SourcePlace place_of_constant(const Invocation& invocation, float largest);

}  // namespace assay::debug
