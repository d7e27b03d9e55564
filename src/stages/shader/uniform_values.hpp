// Matching a scene's values to a shader's uniforms by name, and writing them for each frame.
#pragma once

#include <span>

#include "stages/shader/builtins.hpp"

namespace assay {

/// Writes a number, a vector, a matrix or an array of those. One number fills a vector. `blamed` is
/// named if the count is wrong or an integer is not whole.
void store_numbers(const spirv::Uniform& shape, std::span<const double> numbers, const Value& blamed,
                   std::byte* bytes);

/// Throws at the first key of `table` that is not in `names`, and lists them.
void require_known(const Value& table, const std::set<std::string>& names, std::string_view kind);

class UniformValues {
 public:
  /// Throws on an unknown name, a wrong shape, or a used uniform with no value.
  UniformValues(const Value& uniforms, const spirv::UserProgram& program, const Builtins& builtins);

  [[nodiscard]] std::vector<std::byte> bytes(const Moment& now) const;

 private:
  class Binder;

  struct Binding {
    spirv::Uniform shape;
    std::uint32_t offset = 0;
    NumberSource source;
    Value blamed;
  };

  std::vector<Binding> bindings_;
  std::size_t size_ = 0;
};

}  // namespace assay
