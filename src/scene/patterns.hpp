// Generated images, so that scenes need few files. They use integer hashes and exactly rounded arithmetic.
#pragma once

#include <optional>

#include "scene/value.hpp"

namespace assay {

/// The keys of an [image] table that each make a pattern.
std::vector<Parameter> pattern_parameters();
/// The one that an [image] table gives, if any.
std::optional<Value> find_pattern(const Value& image);
Image generate_pattern(const Value& pattern, Size size, Format format, int threads);

}  // namespace assay
