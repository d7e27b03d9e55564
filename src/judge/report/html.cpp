// The page's text is plain HTML. The scripts in page/ add a viewer to each result that has pictures.
#include <fmt/core.h>

#include "judge/report/escape.hpp"
#include "judge/report/report.hpp"

namespace assay {

std::string_view report_page_file(std::string_view path);

namespace {

/// Browsers cannot open a page much larger than this.
constexpr std::size_t picture_budget = 300'000'000;

void append_base64(std::string& page, std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    std::uint32_t group = 0;
    for (std::size_t k = 0; k < count; ++k) group |= static_cast<std::uint8_t>(bytes[i + k]) << (16 - 8 * k);
    for (std::size_t k = 0; k < 4; ++k) page += k <= count ? digits[group >> (18 - 6 * k) & 63] : '=';
  }
}

void append_details(std::string& page, const std::vector<Detail>& details) {
  page += "<dl>";
  for (const Detail& detail : details) {
    page += fmt::format("<dt>{}</dt><dd>{}</dd>", escape_markup(detail.label), escape_markup(detail.text));
  }
  page += "</dl>\n";
}

void append_pictures(std::string& page, const Result& result) {
  if (page.size() > picture_budget) {
    page += "<p>The page is full, so these pictures are left out. Report on fewer images to see them.</p>\n";
    return;
  }
  page += "<div class=\"viewer\"";
  if (result.comparison && result.comparison->worst) {
    page += fmt::format(R"( data-worst="{},{}")", result.comparison->worst->x, result.comparison->worst->y);
  }
  page += "><noscript>The pictures need JavaScript.</noscript>\n";
  for (const Picture& picture : result.pictures) {
    page += fmt::format(
        R"(<script type="application/octet-stream" data-label="{}" data-format="{}" data-size="{},{}">)",
        escape_markup(picture.label), name_of(picture.format), picture.size.width, picture.size.height);
    append_base64(page, picture.data);
    page += "</script>\n";
  }
  page += "</div>\n";
}

void append_result(std::string& page, const Result& result, bool open) {
  page += fmt::format(
      R"(<details class="{0}"{1}><summary><b>{0}</b> <h2>{2}</h2> <span>{3}</span></summary>)",
      name_of(result.status), open ? " open" : "", escape_markup(result.name), escape_markup(result.summary));
  append_details(page, details_of(result));
  if (!result.pictures.empty()) append_pictures(page, result);
  page += "</details>\n";
}

}  // namespace

std::string report_html(const Report& report) {
  std::string page =
      fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}: {1}</title>
<style>{2}</style>
<header><h1>{0} <span>{1}</span></h1><input type="search" placeholder="Filter by name" aria-label="Filter by name"></header>
)",
                  escape_markup(report.title), report.tally(), report_page_file("report/page/style.css"));
  append_details(page, details_of(report));
  for (const Result* result : report.failures_first()) {
    append_result(page, *result, result->status != Status::passed || report.results.size() == 1);
  }
  return page +=
         fmt::format("<script>\n{}{}{}</script>\n</html>\n", report_page_file("report/page/picture.js"),
                     report_page_file("report/page/viewer.js"), report_page_file("report/page/page.js"));
}

}  // namespace assay
