#pragma once

#include <spirv-tools/libspirv.hpp>
#include <string>

namespace assay::spirv {

/// Takes the messages of SPIRV-Tools. `error` must outlive the tool.
inline spvtools::MessageConsumer keep_first_error(std::string& error) {
  return [&error](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (level <= SPV_MSG_ERROR && error.empty()) error = message;
    while (error.ends_with('\n')) error.pop_back();
  };
}

}  // namespace assay::spirv
