#include "spirv/compile/program.hpp"

#include <fmt/ranges.h>

#include "base/fail.hpp"
#include "spirv/compile/edit/passes.hpp"
#include "spirv/compile/edit/tools.hpp"
#include "spirv/compile/load.hpp"

namespace assay::spirv {
namespace {

using namespace front;

/// Runs steps that know no file, and puts its name before their errors.
template <class Steps>
void blaming(const StageFile& file, const Steps& steps) {
  try {
    steps();
  } catch (const Error& error) {
    fail("{}: {}", file.path.generic_string(), error.what());
  }
}

void prepare(LoadedStage& loaded, ShaderStage stage, const StageFile& file, const ProgramOptions& options,
             std::set<std::string>& constants, UserProgram& program) {
  Module& module = loaded.module;
  blaming(file, [&] {
    // A text's entry point is already called `main`.
    select_entry(module, stage, loaded.dialect == Dialect::spirv ? file.entry : "");
    strip_hints(module);
    specialise_constants(module, options.constants, constants);
    correct_hlsl(module);
    list_uniforms(module, program.declared_uniforms);
    bind_textures(module, program);
    prune(module);
    bind_uniforms(module, program);
    bind_legacy_semantics(module);
    if (loaded.dialect == Dialect::shadertoy) zero_variables(module);
  });
}

/// Two stages of one program are written for one API, so a stage that leaves it open follows the other.
void settle_conventions(const LoadedStage& fragment, const LoadedStage* vertex, const ProgramOptions& options,
                        UserProgram& program) {
  const auto settled = [](Dialect own, Dialect other) {
    if (own != Dialect::glsl) return own;
    return other == Dialect::opengl ? Dialect::opengl : Dialect::vulkan;
  };
  program.dialect = settled(fragment.dialect, vertex != nullptr ? vertex->dialect : Dialect::glsl);
  const bool opengl = program.dialect == Dialect::opengl || program.dialect == Dialect::shadertoy;
  program.origin =
      options.origin.value_or(fragment.origin.value_or(opengl ? Corner::bottom_left : Corner::top_left));
  if (vertex != nullptr && !vertex->module.from_hlsl()) {
    const bool opengl_vertex = settled(vertex->dialect, fragment.dialect) == Dialect::opengl;
    program.clip_space = opengl_vertex ? ClipSpace::opengl : ClipSpace::vulkan;
  }
  program.clip_space = options.clip_space.value_or(program.clip_space);
}

Words finished(const Module& module, const StageFile& file) {
  Words words = module.words();
  validate_for_vulkan(words, file.path.generic_string());
  return words;
}

}  // namespace

UserProgram compile_program(const ProgramOptions& options) {
  UserProgram program;
  std::set<std::string> constants;
  std::optional<LoadedStage> vertex;
  if (options.vertex) {
    vertex = load_stage(ShaderStage::vertex, *options.vertex, options, program);
    prepare(*vertex, ShaderStage::vertex, *options.vertex, options, constants, program);
  }
  LoadedStage fragment = load_stage(ShaderStage::fragment, options.fragment, options, program);
  prepare(fragment, ShaderStage::fragment, options.fragment, options, constants, program);
  settle_conventions(fragment, vertex ? &*vertex : nullptr, options, program);

  blaming(options.fragment, [&] {
    for (const auto& [key, value] : options.constants) {
      if (constants.contains(key)) continue;
      if (constants.empty()) fail("there are no specialisation constants, so `{}` cannot be set", key);
      fail("no specialisation constant is called `{}`; there are: {}", key, fmt::join(constants, ", "));
    }
    if (vertex) {
      link_varyings(vertex->module, fragment.module);
    } else {
      bind_screen_inputs(fragment.module, options, program.origin);
    }
    if (program.origin == Corner::bottom_left) count_from_bottom(fragment.module, options.target_height);
    bind_color_output(fragment.module, options.output);
  });
  program.code.fragment = finished(fragment.module, options.fragment);
  if (vertex) {
    blaming(*options.vertex, [&] {
      bind_vertex_inputs(vertex->module, options, program);
      convert_clip_space(vertex->module, program.clip_space);
    });
    program.code.vertex = finished(vertex->module, *options.vertex);
  }
  return program;
}

}  // namespace assay::spirv
