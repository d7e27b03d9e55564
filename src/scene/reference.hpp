// The declarations of a scene's keys, for people and for editors.
#pragma once

#include <span>
#include <string>

#include "scene/stage.hpp"

namespace assay {

/// Markdown: docs/parameters.md.
std::string reference_page(std::span<const Stage> stages);
/// Draft 7. It checks names, types and ranges, but not what one key means for another.
std::string json_schema(std::span<const Stage> stages);

}  // namespace assay
