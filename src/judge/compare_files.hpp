// `assay compare`: two image files, or two folders of them.
#pragma once

#include "judge/batch.hpp"

namespace assay {

/// For two files, keep.heat_maps is a file, which is written whatever the verdict, and a file that cannot be
/// read throws. In folders, files pair up by their path, or else by their path without the extension; one
/// without a partner fails. Throws if the folders hold no image.
Report compare_paths(const std::filesystem::path& reference, const std::filesystem::path& candidate,
                     const CompareOptions& options, const Keep& keep = {});

}  // namespace assay
