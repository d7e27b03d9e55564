#include "debug/trace_draw.hpp"

#include "number/scalar.hpp"

namespace assay::debug {
namespace {

/// Puts a pixel's bits back when it goes.
class BorrowedPixel {
 public:
  BorrowedPixel(Image* image, Pixel pixel)
      : image_(image), pixel_(pixel), planes_(image != nullptr ? info_of(image->format()).words() : 0) {
    for (int plane = 0; plane < planes_; ++plane) words_[plane] = image_->row(pixel_.y, plane)[pixel_.x];
  }
  ~BorrowedPixel() {
    for (int plane = 0; plane < planes_; ++plane) image_->row(pixel_.y, plane)[pixel_.x] = words_[plane];
  }
  BorrowedPixel(const BorrowedPixel&) = delete;
  BorrowedPixel& operator=(const BorrowedPixel&) = delete;

 private:
  Image* image_;
  Pixel pixel_;
  int planes_;
  std::array<std::uint32_t, 4> words_{};
};

}  // namespace

StoredPixel StoredPixel::at(const Image& image, Pixel pixel) {
  StoredPixel stored{image.pixel(pixel.x, pixel.y)};
  for (int c = 0; c < info_of(image.format()).channels; ++c)
    stored.codes[c] = image.code(pixel.x, pixel.y, c);
  return stored;
}

std::vector<FragmentTrace> trace_draw(ProbingBackend& backend, DrawJob job, Pixel pixel, bool explained) {
  const BorrowedPixel color(&job.target, pixel);
  const BorrowedPixel depth(job.depth, pixel);
  std::vector<FragmentTrace> fragments;
  const auto open = [&](const std::optional<CoveringTriangle>& triangle) {
    const StoredPixel now = StoredPixel::at(job.target, pixel);
    if (!fragments.empty()) fragments.back().after = now;
    FragmentTrace& fragment = fragments.emplace_back(
        FragmentTrace{.pass = job.draw.pass, .triangle = triangle, .blend = job.draw.blend, .before = now});
    for (std::size_t i = 0; triangle && i < 3; ++i)
      fragment.vertices[i] = job.draw.mesh->indices()[3 * triangle->triangle + i];
    if (job.depth != nullptr)
      fragment.depth = {triangle ? triangle->depth : 0, job.depth->pixel(pixel.x, pixel.y)[0]};
  };
  const auto on_tape = [&](const Tape& tape) {
    FragmentTrace& fragment = fragments.back();
    for (int c = 0; c < 4; ++c) fragment.source[c] = from_bits(tape.outputs[c].value.bits);
    if (fragment.depth && job.draw.shader->writes_depth)
      fragment.depth->fragment = saturate(from_bits(tape.outputs.back().value.bits));
    if (tape.kept.bits == 0) {
      fragment.fate = Fate::discarded;
    } else if (!fragment.depth || fragment.depth->fragment < fragment.depth->stored) {
      fragment.fate = Fate::written;
    }
    if (explained) fragment.invocation = explain(tape, job, backend.precision());
  };

  job.scissor = {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1};
  job.on_triangle = open;
  if (!job.draw.mesh) open(std::nullopt);
  backend.run(job, TapeProbe{.on_tape = on_tape});
  if (!fragments.empty()) fragments.back().after = StoredPixel::at(job.target, pixel);
  return fragments;
}

std::optional<Invocation> trace_draw(ProbingBackend& backend, DrawJob job, Vertex vertex) {
  std::optional<Invocation> invocation;
  job.scissor = {0, 0, 1, 1};
  job.depth = nullptr;
  backend.run(job, TapeProbe{vertex, [&](const Tape& tape) {
                               invocation = explain(tape, job, FloatPrecision::full);
                             }});
  return invocation;
}

}  // namespace assay::debug
