#include "judge/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "image/containers.hpp"
#include "image/file_form.hpp"
#include "judge/report/escape.hpp"

namespace assay {

std::string_view name_of(Status status) {
  constexpr std::array names = {"error", "failed", "updated", "passed"};
  return names[static_cast<std::size_t>(status)];
}

// The page undoes this: plane by plane, each row's bytes less those of the row before, deflated.
Picture::Picture(std::string name, const Image& image, bool flip_y)
    : label(std::move(name)), size(image.size()), format(file_format(image.format())) {
  const FileForm form(image);
  const std::size_t row_bytes = 4 * static_cast<std::size_t>(size.width);
  const std::vector<std::uint8_t> zeros(row_bytes);
  std::vector<std::uint8_t> steps(row_bytes * size.height * info_of(format).words());
  const std::uint8_t* before = zeros.data();
  std::uint8_t* to = steps.data();
  for (int plane = 0; plane < info_of(format).words(); ++plane) {
    for (int y = 0; y < size.height; ++y) {
      const auto* row =
          reinterpret_cast<const std::uint8_t*>(form->row(flip_y ? size.height - 1 - y : y, plane));
      to = std::transform(row, row + row_bytes, before, to, std::minus<std::uint8_t>());
      before = row;
    }
  }
  data = zlib_compress(steps.data(), steps.size());
}

std::string Suggestion::command() const {
  std::string line;
  for (const std::string& word : words) line.append(line.empty() ? "" : " ").append(shell_word(word));
  return line;
}

Result result_of(std::string name, const Image& reference, const Image& candidate,
                 const CompareOptions& options, bool with_pictures) {
  Result result = {std::move(name)};
  const Comparison& comparison = result.comparison.emplace(compare_images(reference, candidate, options));
  result.status = comparison.passed ? Status::passed : Status::failed;
  result.summary = comparison.summary;
  if (with_pictures && comparison.differing_pixels > 0) {
    result.pictures.emplace_back("Reference", reference);
    result.pictures.emplace_back("Candidate", candidate, options.selection.flip_y);
    if (comparison.heat_map) result.pictures.emplace_back("Heat map", *comparison.heat_map);
  }
  return result;
}

int Report::count(Status status) const {
  return static_cast<int>(
      std::ranges::count_if(results, [&](const Result& result) { return result.status == status; }));
}

std::vector<const Result*> Report::failures_first() const {
  std::vector<const Result*> order;
  order.reserve(results.size());
  for (const Result& result : results) order.push_back(&result);
  std::ranges::stable_sort(order, [](const Result* a, const Result* b) { return a->status < b->status; });
  return order;
}

std::string Report::tally() const {
  std::string text;
  if (const int errors = count(Status::error); errors > 0) text += fmt::format("{} could not run, ", errors);
  for (const Status status : {Status::failed, Status::updated}) {
    if (count(status) > 0) text += fmt::format("{} {}, ", count(status), name_of(status));
  }
  return text + fmt::format("{} passed", count(Status::passed));
}

}  // namespace assay
