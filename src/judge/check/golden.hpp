// A golden: a lossless file of a scene's output, which records how it was rendered.
#pragma once

#include <vector>

#include "image/file.hpp"

namespace assay {

/// The arithmetic version, the profile and the time.
Metadata golden_stamp(Profile profile, float time);

/// A sentence for each entry of `stamp` that the golden records with another value.
std::vector<std::string> stamp_mismatches(const Metadata& golden, const Metadata& stamp);

}  // namespace assay
