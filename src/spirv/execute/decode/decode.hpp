// From one stage's module to its operations, before any are dropped, chained or given slots.
#pragma once

#include "frame/shader.hpp"
#include "spirv/execute/decode/module.hpp"

namespace assay::spirv::decoding {

/// A scalar that passes from the vertex stage to the fragment stage.
struct Link {
  std::uint32_t location = 0;
  std::uint32_t component = 0;
  Kind kind = Kind::real;  // a word travels as two floats: its lower and its upper 16 bits
  Varying varying;
};

struct Decoded {
  Code code;
  std::vector<Link> links;
  bool uses_derivatives = false;
};

/// A faithful decoding also keeps the names of variables, and marks reads of unset ones.
Decoded decode_fragment(const Module& module, const ShaderCode& code, bool faithful);
/// `links` are what the fragment stage reads.
Decoded decode_vertex(const Module& module, const ShaderCode& code, std::vector<Link> links, bool faithful);

}  // namespace assay::spirv::decoding
