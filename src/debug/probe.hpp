// What a tool asks of the kernels that run a draw's shader over Traced.
#pragma once

#include <functional>
#include <limits>
#include <string>
#include <variant>

#include "number/simd.hpp"
#include "number/tape.hpp"
#include "pipeline/draw_job.hpp"

namespace assay::debug {

/// Of fragment shaders' floats. Vertex shaders and fixed functions always have full precision.
enum class FloatPrecision : std::uint8_t { full, half };

struct Pixel {
  int x = 0;
  int y = 0;
  bool operator==(const Pixel&) const = default;
};

struct Vertex {
  std::uint32_t instance = 0;
  std::uint32_t index = 0;
  auto operator<=>(const Vertex&) const = default;
};

/// The most that a small float format holds. Infinity for the others, where nothing overflows.
constexpr float largest_value(Format format) {
  if (!is_float(format) || info_of(format).bits[0] == 32) return std::numeric_limits<float>::infinity();
  return format == Format::r11g11b10f ? 65024.0F : 65504.0F;
}

/// Where one hazard reaches a shader's outputs. Threads share it, but never a run of 16 pixels in a row.
class HazardTally {
 public:
  virtual ~HazardTally() = default;
  virtual void add(Pixel pixel) = 0;
  virtual void add(Vertex vertex) = 0;
};

/// Only shade. Every callback of the others may come from any thread.
struct PlainProbe {};

struct ScanProbe {
  std::function<HazardTally&(const HazardSite&, bool in_vertex_stage)> tally_for;
  /// A colour is above 1, so blending might overflow the target.
  std::function<void()> on_bright;
};

/// Writes a tape for each fragment inside the scissor, which is one pixel; or else for one vertex.
struct TapeProbe {
  std::optional<Vertex> vertex;
  std::function<void(const Tape&)> on_tape;
};

/// Puts a named value in place of the colour.
struct WatchProbe {
  /// What a component holds where the shader does not assign it.
  static constexpr float unassigned = -0x1.5eed5ep127F;

  std::string name;
  /// At least once for each name and component.
  std::function<void(std::string_view name, int component)> on_name;
};

using Probe = std::variant<PlainProbe, ScanProbe, TapeProbe, WatchProbe>;

}  // namespace assay::debug

namespace assay {

struct ProbeKernels {
  /// The job and the probe must outlive the program.
  void (*replace_program)(NativeShading&, const DrawJob&, const debug::Probe&, debug::FloatPrecision);
};

const ProbeKernels* probe_kernels(Simd simd);

}  // namespace assay
