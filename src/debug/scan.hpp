// Looks for numerical hazards in every fragment and vertex of a frame.
#pragma once

#include <functional>
#include <span>

#include "debug/finding.hpp"
#include "debug/probing_backend.hpp"
#include "scene/scene.hpp"

namespace assay::debug {

/// The frame at the scene's own time, with the steps that lead to it. Findings come pass by pass, in
/// drawing order. Throws if the scene accepts a kind that does not exist.
std::vector<Finding> scan(const Scene& scene, const DebugOptions& options);

/// The index of the first time whose frame has an error; failing that, any finding that is not accepted.
/// Calls on_frame after each.
std::optional<std::size_t> first_bad_frame(const Scene& scene, std::span<const float> times,
                                           const DebugOptions& options,
                                           const std::function<void()>& on_frame);

}  // namespace assay::debug
