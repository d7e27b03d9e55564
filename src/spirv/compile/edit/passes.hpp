// The edits that bring a user's module to the contract of ShaderCode, in the order that they run.
#pragma once

#include "spirv/compile/edit/module.hpp"
#include "spirv/compile/program.hpp"

namespace assay::spirv::front {

// normalise.cpp

/// Keeps one entry point, as `main`. An empty `entry` takes the stage's only one.
void select_entry(Module& module, ShaderStage stage, const std::string& entry);
/// Sets and freezes specialisation constants, and adds the keys that it knew to `known`.
void specialise_constants(Module& module, const std::map<std::string, std::string>& values,
                          std::set<std::string>& known);
/// Drops hints that let a driver lower precision, and debug information other than lines and names.
void strip_hints(Module& module);
/// Gives HLSL's remainders, rounding and ldexp the meaning that Direct3D does, where glslang does not.
void correct_hlsl(Module& module);
/// Starts every variable at zero, as WebGL does.
void zero_variables(Module& module);
/// Removes the global variables that no function mentions.
void prune(Module& module);

// textures.cpp

/// Replaces textures and samplers, wherever they are passed, by one combined variable for each slot.
/// Functions that `main` never reaches are dropped.
void bind_textures(Module& module, UserProgram& program);

// uniforms.cpp

/// Turns the shape of one of a matrix's vectors into the whole matrix's.
void shape_matrix(const Module& module, std::uint32_t vectors, std::uint32_t stride, Uniform& shape);
void list_uniforms(const Module& module, std::set<std::string>& names);
/// Lays every block out as std140, whatever it had, and appends it to the program's.
void bind_uniforms(Module& module, UserProgram& program);

// inputs.cpp

void bind_vertex_inputs(Module& vertex, const ProgramOptions& options, UserProgram& program);
/// For a draw with no vertex stage.
void bind_screen_inputs(Module& fragment, const ProgramOptions& options, Corner origin);
/// Zeroes an input that nothing feeds, if the code never needs its value. False if it does.
bool drop_if_unread(Module& module, Id input);

// outputs.cpp

/// Makes Direct3D 9's POSITION, VPOS and DEPTH the built-ins that they stand for.
void bind_legacy_semantics(Module& module);
/// Pairs by semantic in HLSL, and otherwise by location where both have one, or else by name.
void link_varyings(Module& vertex, Module& fragment);
void bind_color_output(Module& fragment, const std::string& wanted);

// conventions.cpp

struct PositionOutput {
  Id variable = 0;
  int member = Decoration::whole;
};
std::optional<PositionOutput> position_output(const Module& vertex);
void convert_clip_space(Module& vertex, ClipSpace from);
/// Makes FragCoord and derivatives count upward from the bottom of a target of this height.
void count_from_bottom(Module& fragment, int height);

}  // namespace assay::spirv::front
