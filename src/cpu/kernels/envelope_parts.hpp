// The part of an envelope kernel that is compiled apart, because it is slow to compile.
#pragma once

#include <memory>

#include "frame/draw.hpp"
#include "pipeline/envelope/texture.hpp"
#include "pipeline/program.hpp"

namespace assay {

std::unique_ptr<Program<Interval>> make_interval_program(const Draw& draw, const Texture<Interval>* textures);

}  // namespace assay
