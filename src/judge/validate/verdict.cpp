#include "judge/validate/verdict.hpp"

#include <fmt/format.h>

#include "pipeline/envelope/envelope.hpp"

namespace assay {
namespace {

std::string stored_value(const Image& image, int x, int y, int channel) {
  return is_float(image.format()) ? fmt::to_string(image.pixel(x, y)[channel])
                                  : fmt::to_string(image.code(x, y, channel));
}

std::string bounds_text(const Evidence& evidence, int x, int y) {
  std::string text = fmt::format("Pixel {},{} has", x, y);
  for (int c = 0; c < std::min(evidence.selection.channels(), info_of(evidence.pixels.format()).channels);
       ++c) {
    const bool bounded = evidence.envelope.low().pixel(x, y)[c] <= evidence.envelope.high().pixel(x, y)[c];
    const std::string bounds = fmt::format("{} to {}", stored_value(evidence.envelope.low(), x, y, c),
                                           stored_value(evidence.envelope.high(), x, y, c));
    text += fmt::format("{} {} {} ({})", c > 0 ? "," : "", "RGBA"[c], stored_value(evidence.pixels, x, y, c),
                        bounded ? bounds : "unbounded");
  }
  return text;
}

std::optional<std::array<int, 2>> first_marked(const Image& marks, const Selection& selection) {
  for (int y = 0; y < marks.height(); ++y) {
    for (int x = 0; x < marks.width(); ++x) {
      if (marks.row(y)[x] != 0 && selection.includes(x, y)) return {{x, y}};
    }
  }
  return std::nullopt;
}

std::string counted_pixels(std::int64_t count) {
  return fmt::format("{} pixel{}", count, count == 1 ? "" : "s");
}

std::string pass_label(const PassVerdict& pass) {
  return pass.pass.empty() ? fmt::format("image '{}'", pass.image)
                           : fmt::format("pass '{}' (image '{}')", pass.pass, pass.image);
}

std::string summary_text(const ValidateOptions& options, const Validation& validation) {
  const PassVerdict& pass = validation.passes[validation.subject];
  const Comparison& comparison = *validation.result.comparison;
  if (comparison.reference_size != comparison.candidate_size)
    return fmt::format("{}: {}", pass_label(pass), comparison.summary);
  if (pass.tally.outside > 0) {
    return fmt::format("{} has {} outside the envelope", pass_label(pass),
                       counted_pixels(pass.tally.outside));
  }
  if (!validation.passed()) {
    return fmt::format("{} has {} that cannot be bounded, and {} are allowed", pass_label(pass),
                       counted_pixels(pass.tally.unbounded), options.allowed_unbounded);
  }
  if (validation.unbounded_pixels == 0) return "every pixel is inside the envelope";
  return fmt::format("inside the envelope, apart from {} that cannot be bounded",
                     counted_pixels(validation.unbounded_pixels));
}

}  // namespace

void examine(const Evidence& evidence, const ValidateOptions& options, Validation& validation) {
  CompareOptions compare{.selection = evidence.selection, .heat_map = true, .threads = options.cpu.threads};
  validation.example.reset();
  if (evidence.pixels.size() != evidence.envelope.size()) {
    compare.accepts = [](int /*x*/, int /*y*/) { return false; };
    validation.result = result_of("", evidence.golden, evidence.pixels, compare, options.pictures);
    return;
  }
  const PixelVerdicts verdicts =
      judge_pixels(evidence.envelope, evidence.pixels, evidence.selection.channels(), options.cpu.threads);
  compare.accepts = [&](int x, int y) { return verdicts.outside.row(y)[x] == 0; };
  // The diagnosis takes the rows as they were given, so that its advice on --flip-y is right.
  compare.selection.flip_y = options.selection.flip_y;
  const Image as_given = compare.selection.flip_y ? flipped_vertically(evidence.pixels) : Image();
  Result& result = validation.result;
  result = result_of("", evidence.golden, compare.selection.flip_y ? as_given : evidence.pixels, compare,
                     options.pictures);
  if (options.pictures) result.pictures.emplace_back("Envelope width", verdicts.width_map);

  if (result.comparison->failing_pixels > 0) {
    validation.example = {result.comparison->worst->x, result.comparison->worst->y};
  }
  if (!validation.example) validation.example = first_marked(verdicts.outside, evidence.selection);
  if (!validation.example) validation.example = first_marked(verdicts.unbounded, evidence.selection);
  if (const auto& at = validation.example) result.notes.push_back(bounds_text(evidence, (*at)[0], (*at)[1]));
}

void summarize(const ValidateOptions& options, Validation& validation) {
  Result& result = validation.result;
  result.status = Status::passed;
  for (const PassVerdict& pass : validation.passes) {
    const Tally& tally = pass.tally;
    validation.outside_pixels += tally.outside;
    validation.unbounded_pixels += tally.unbounded;
    if (tally.outside > 0 || tally.unbounded > options.allowed_unbounded) result.status = Status::failed;
    const std::string widths = fmt::format("; width in codes: median {}, 99% within {}",
                                           tally.width_within(0.5), tally.width_within(0.99));
    result.notes.push_back(fmt::format("{}: {} outside, {} unbounded{}", pass_label(pass), tally.outside,
                                       tally.unbounded, tally.measured() > 0 ? widths : ""));
    result.passes.push_back({{"pass", pass.pass},
                             {"image", pass.image},
                             {"format", std::string(name_of(pass.format))},
                             {"blend", pass.blended ? "blended" : "replace"},
                             {"outside_pixels", tally.outside},
                             {"unbounded_pixels", tally.unbounded},
                             {"bounded_drawn_pixels", tally.measured()},
                             {"median_width", tally.width_within(0.5)},
                             {"p99_width", tally.width_within(0.99)},
                             {"max_width", tally.width_within(1)}});
  }
  result.summary = summary_text(options, validation);
  result.facts.push_back({"outside_pixels", validation.outside_pixels});
  result.facts.push_back({"unbounded_pixels", validation.unbounded_pixels});
  if (!validation.passed())
    result.facts.push_back({"failing_pass", validation.passes[validation.subject].pass});
}

}  // namespace assay
