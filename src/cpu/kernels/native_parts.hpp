// The parts of a render kernel that are compiled apart, because each is slow to compile.
#pragma once

#include <memory>
#include <vector>

#include "number/native.hpp"
#include "pipeline/draw_job.hpp"
#include "pipeline/program.hpp"
#include "pipeline/texture.hpp"

namespace assay {

struct NativeShading {
  std::unique_ptr<Program<Native>> program;
  const Texture<Native>* textures;
};

std::vector<Texture<Native>> make_native_textures(const DrawJob& job);
std::unique_ptr<Program<Native>> make_native_program(const Draw& draw, const Texture<Native>* textures);

}  // namespace assay
