// What compare, check and validate found, and its forms: text, JSON, JUnit XML and an HTML page.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <variant>
#include <vector>

#include "judge/comparison.hpp"

namespace assay {

/// In the order that reports list them. `error` means that no verdict could be reached.
enum class Status : std::uint8_t { error, failed, updated, passed };

std::string_view name_of(Status status);

/// An image's exact values, compressed for the HTML page.
struct Picture {
  /// `flip_y` turns it over.
  Picture(std::string name, const Image& image, bool flip_y = false);

  std::string label;
  Size size;
  Format format;
  std::string data;
};

/// A figure of the caller's own. `key` is its name in JSON; the other forms show it with spaces for `_`.
struct Fact {
  std::string key;
  std::variant<std::int64_t, double, std::string> value;
};

/// A command line that the reader may want to run next.
struct Suggestion {
  std::string purpose;
  /// The words, without any quoting.
  std::vector<std::string> words;

  /// Quoted for a POSIX shell.
  [[nodiscard]] std::string command() const;
};

struct Result {
  std::string name;
  Status status = Status::error;
  /// One line.
  std::string summary;
  std::optional<Comparison> comparison;
  std::vector<Fact> facts;
  /// The figures of each pass, for JSON alone.
  std::vector<std::vector<Fact>> passes;
  std::vector<std::string> notes;
  std::vector<Suggestion> suggestions;
  /// The page sets the first two against each other, and gives each later one a view of its own.
  std::vector<Picture> pictures;
  double seconds = 0;
};

/// Takes the status and summary from the comparison. If any pixel differs, `with_pictures` adds the
/// reference, the candidate, and the heat map if there is one.
Result result_of(std::string name, const Image& reference, const Image& candidate,
                 const CompareOptions& options, bool with_pictures);

struct Report {
  /// Such as "assay check".
  std::string title;
  std::vector<Result> results;
  std::vector<Fact> facts;
  std::vector<std::string> notes;

  [[nodiscard]] int count(Status status) const;
  /// Errors, then failures, then the rest, each in the order of `results`.
  [[nodiscard]] std::vector<const Result*> failures_first() const;
  /// Such as "2 failed, 40 passed".
  [[nodiscard]] std::string tally() const;
};

struct Detail {
  std::string label;
  std::string text;
};

/// The causes, figures, notes and commands of a result, as every form but JSON shows them.
std::vector<Detail> details_of(const Result& result);
/// The facts and notes of the report as a whole.
std::vector<Detail> details_of(const Report& report);
/// The summary, and a line for each detail.
std::string result_text(const Result& result);

std::string report_text(const Report& report);
/// Has the counts `passed`, `failed` (errors included), `errors` and `updated`; `results`; the report's
/// facts; and `diagnosis`, the causes of all results. With one result, its keys are at the top level too.
nlohmann::ordered_json report_json(const Report& report);
std::string report_junit(const Report& report);
/// One page that needs no other file.
std::string report_html(const Report& report);

}  // namespace assay
