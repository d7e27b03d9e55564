// Judging a GPU's frame against the envelope: the range that each pixel may legally take.
#pragma once

#include <span>

#include "cpu/cpu_backend.hpp"
#include "gpu/gpu_backend.hpp"
#include "judge/report/report.hpp"
#include "judge/validate/tally.hpp"
#include "pipeline/envelope/precision.hpp"
#include "scene/scene.hpp"

namespace assay {

inline Precision precision_of(const GpuDevice& device) {
  // No API reports it, but SwiftShader picks the nearest texel with a 16-bit coordinate.
  const int nearest_bits = device.name.starts_with("SwiftShader") ? 16 : Precision{}.nearest_bits;
  return {std::min(device.subpixel_bits, Precision::most_bits),
          std::min(device.subtexel_bits, Precision::most_bits),
          std::min(device.mipmap_bits, Precision::most_bits), nearest_bits};
}

struct ValidateOptions {
  Precision precision;
  /// Its profile is that of the golden image, which only explains a failure.
  CpuOptions cpu;
  /// The mask and the region apply to images of the output's size.
  Selection selection;
  /// More unbounded pixels than this, in any one pass, fail the run.
  std::int64_t allowed_unbounded = 0;
  /// Judge a backend's output alone, with bounds carried through every pass.
  bool whole_frame = false;
  /// Give the result its pictures, for an HTML report.
  bool pictures = false;
  bool width_maps = false;
};

/// Summed over a pass's steps.
struct PassVerdict {
  std::string pass;
  std::string image;
  Format format = Format::rgba8;
  bool blended = false;
  Tally tally;
  /// Of its last step, if the options ask for it. PixelVerdicts gives the colours.
  std::shared_ptr<const Image> width_map;
};

struct Validation {
  /// About the first pass that goes wrong, or else the last one judged. result_text explains it.
  Result result;
  /// Over all that was judged.
  std::int64_t outside_pixels = 0;
  std::int64_t unbounded_pixels = 0;
  std::vector<PassVerdict> passes;
  /// Which of them `result` is about.
  std::size_t subject = 0;
  /// In that pass: the worst pixel that is outside, or else the first that is unbounded.
  std::optional<std::array<int, 2>> example;

  [[nodiscard]] bool passed() const { return result.status == Status::passed; }
};

/// Draws the scene, at its own time, on `backend`. Each pass is judged on the inputs that the backend gave
/// it.
Validation validate_backend(const Scene& scene, Backend& backend, const ValidateOptions& options = {});

struct Candidate {
  /// A pass or an image. Empty means the scene's output.
  std::string name;
  /// In any format.
  std::shared_ptr<const Image> pixels;
};

bool has_pass_or_image(const Scene& scene, std::string_view name);

/// Judges images that another renderer made. Each also serves as the input of the passes after it.
/// Throws on a name that the scene lacks.
Validation validate_candidates(const Scene& scene, std::span<const Candidate> candidates,
                               const ValidateOptions& options = {});

}  // namespace assay
