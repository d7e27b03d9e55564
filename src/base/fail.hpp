// Throwing an Error with a formatted message.
#pragma once

#include <fmt/core.h>

#include <assay/error.hpp>

namespace assay {

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace assay
