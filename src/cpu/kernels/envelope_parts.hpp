// The parts of an envelope kernel that are compiled apart, because they are slow to compile.
#pragma once

#include <memory>

#include "frame/draw.hpp"
#include "pipeline/envelope/texture.hpp"
#include "pipeline/program.hpp"

namespace assay {

std::unique_ptr<Program<Interval>> make_interval_program(const Draw& draw, const Texture<Interval>* textures);
/// Null unless the draw has a user's shader whose pixels can be shaded again one by one.
std::unique_ptr<Program<Interval>> make_refining_program(const Draw& draw, const Texture<Interval>* textures);

}  // namespace assay
