#pragma once

#include <stdexcept>

namespace assay {

/// Assay could not do what was asked. The message is for the user, and starts with `file:line:column: `
/// when a place in one of their files is to blame.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace assay
