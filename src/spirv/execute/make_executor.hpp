// The door to the executor, which is slow enough to compile that each number type gives it a file of its
// own. That file includes run/executor.hpp and instantiates this.
#pragma once

#include <memory>

#include "frame/draw.hpp"
#include "pipeline/program.hpp"

namespace assay {

template <class F>
class Texture;

namespace spirv {

/// The draw's shader has an executable. The draw and the textures must outlive the program.
template <class F>
std::unique_ptr<Program<F>> make_executor(const Draw& draw, const Texture<F>* textures);

}  // namespace spirv
}  // namespace assay
