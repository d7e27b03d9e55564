// A draw's shader over a number type.
#pragma once

#include <memory>

#include "base/fail.hpp"
#include "frame/draw.hpp"
#include "spirv/execute/make_executor.hpp"
#include "stages/shaders.hpp"

namespace assay {

template <class F, template <class, class> class Runner, class... Shaders>
std::unique_ptr<Program<F>> make_stage_program(const Draw& draw, const Texture<F>* textures,
                                               ShaderList<Shaders...> /*list*/) {
  std::unique_ptr<Program<F>> program;
  const auto make_if_named = [&]<class S>() {
    if (draw.shader->name == S::name) program = std::make_unique<Runner<S, F>>(draw, textures);
  };
  (make_if_named.template operator()<Shaders>(), ...);
  if (!program) fail("there is no built-in shader called '{}'", draw.shader->name);
  return program;
}

/// `textures` has one for each of the draw's bindings, and must outlive the program.
template <class F, template <class, class> class Runner = StageProgram>
std::unique_ptr<Program<F>> make_program(const Draw& draw, const Texture<F>* textures) {
  if (draw.shader->executable) return spirv::make_executor(draw, textures);
  return make_stage_program<F, Runner>(draw, textures, BuiltinShaders{});
}

}  // namespace assay
