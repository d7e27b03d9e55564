// One run of a shader, as text.
#pragma once

#include <span>
#include <string>

#include "debug/invocation.hpp"
#include "frame/backend.hpp"

namespace assay::debug {

enum class Detail : std::uint8_t {
  /// What fits a screen.
  summary,
  /// Every fragment, fetch and assignment.
  values,
  /// Every operation too.
  operations,
};

std::string invocation_text(const Invocation& invocation, std::span<const ImageInfo> images, Detail detail);

}  // namespace assay::debug
