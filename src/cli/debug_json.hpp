// Traces and findings as JSON, which has no NaN or infinity: those are the strings "nan", "inf" and "-inf".
#pragma once

#include "cli/command.hpp"
#include "debug/finding.hpp"
#include "debug/trace.hpp"

namespace assay::cli {

/// `operations` adds every step of the chosen fragment, or of the vertex.
Json pixel_json(const Scene& scene, const debug::PixelTrace& trace, std::optional<std::size_t> chosen,
                bool operations);
Json vertex_json(const Scene& scene, const debug::VertexTrace& trace, bool operations);
Json finding_json(const Scene& scene, const debug::Finding& finding, const std::string& command);

}  // namespace assay::cli
