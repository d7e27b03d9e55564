// What `trace` and `scan` print.
#pragma once

#include "debug/finding.hpp"
#include "debug/text/invocation_text.hpp"
#include "debug/trace.hpp"

namespace assay::debug {

/// The pixel's history, and the arithmetic of the chosen fragment. Fragments count from 1 in the text.
std::string pixel_text(const Scene& scene, const PixelTrace& trace, std::optional<std::size_t> chosen,
                       Detail detail);
std::string vertex_text(const Scene& scene, const VertexTrace& trace, Detail detail);

/// The options that make `trace` show a finding's example.
std::vector<std::string> trace_options_for(const Scene& scene, const Finding& finding);
std::string finding_text(const Finding& finding, std::string_view command);
/// "2 errors, 1 note", or "clean".
std::string findings_summary(std::span<const Finding> findings);

}  // namespace assay::debug
