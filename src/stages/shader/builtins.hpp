// Uniform values that the scene knows by itself: the time, sizes and the camera's matrices.
#pragma once

#include <functional>

#include "scene/stage.hpp"
#include "spirv/compile/program.hpp"

namespace assay {

/// A uniform's numbers at a moment. A matrix runs row by row.
using NumberSource = std::function<std::vector<double>(const Moment& now)>;

/// Whether a value is `{ builtin = ... }`, `{ size = ... }` or `{ texel_size = ... }`.
bool is_builtin(const Value& value);
/// What a Custom node's input is, going by its value.
spirv::NodeInput node_input(const Value& value);

class Builtins {
 public:
  /// `texture_sizes` are by the shader's names.
  Builtins(const PassSetup& setup, const spirv::UserProgram& program,
           std::map<std::string, Size> texture_sizes);

  /// Fitted to the uniform: a mat3 takes a matrix's upper left, and a vec4 a size with its reciprocals.
  [[nodiscard]] NumberSource read(const Value& value, const spirv::Uniform& shape) const;
  /// For what a dialect sets by itself, such as iTime. Empty for any other name.
  [[nodiscard]] NumberSource automatic(const std::string& path, const spirv::Uniform& shape) const;

 private:
  struct MatrixForm {
    bool inverse = false;
    bool transpose = false;
  };

  [[nodiscard]] NumberSource named(std::string_view name, const spirv::Uniform& shape, MatrixForm form) const;

  const PassSetup& setup_;
  const spirv::UserProgram& program_;
  std::map<std::string, Size> texture_sizes_;
};

}  // namespace assay
