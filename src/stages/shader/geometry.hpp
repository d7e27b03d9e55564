// What a pass with a vertex shader draws: its mesh and its instances.
#pragma once

#include "scene/stage.hpp"
#include "spirv/compile/program.hpp"

namespace assay {

/// Sets a draw's mesh, culling and number of instances.
void set_shader_geometry(PassSetup& setup, const spirv::UserProgram& program, Draw& draw);

/// `instances` are the pass's `instance` tables.
AttributeBuffer read_instances(const Value& instances, std::span<const spirv::InstanceInput> inputs,
                               float time);

}  // namespace assay
