// What trace, scan and render share: the precision of shaders, and watched values.
#pragma once

#include "cli/output_paths.hpp"
#include "cli/scene_options.hpp"
#include "debug/probing_backend.hpp"

namespace assay::cli {

/// --precision
Option precision_option();
/// Throws if --backend names a GPU.
debug::DebugOptions debug_options(const Arguments& arguments);

/// --precision --watch --pass --range
OptionGroup watch_options();
/// `render --watch`
Exit render_watched(std::span<const SceneOutput> plan, const Arguments& arguments);

}  // namespace assay::cli
