// Rewriting each dialect into what glslang takes. All but the wrappers work on preprocessed tokens.
#pragma once

#include "spirv/compile/program.hpp"
#include "spirv/compile/text/sources.hpp"

namespace assay::spirv::front {

/// Put before a user's name that glslang would refuse. It is taken off again in names and messages.
inline constexpr std::string_view escape_prefix = "assay_escaped_";
inline constexpr std::string_view escaped_dot = "_assay_dot_";

inline void unescape(std::string& text) {
  replace_all(text, escape_prefix, "");
  replace_all(text, escaped_dot, ".");
}

// glsl_dialect.cpp

/// `opengl` or `vulkan`; `glsl` for a text that both APIs take.
Dialect detect_glsl_api(TokenSpan tokens, std::optional<GlslVersion> version);
/// From any version of GLSL or ESSL to 4.50.
Tokens modernise_glsl(TokenSpan tokens, ShaderStage stage, GlslVersion version);

// sampler_members.cpp

Tokens separate_sampler_members(TokenSpan tokens);

// hlsl_dialect.cpp

struct EffectFile {
  Tokens tokens;
  std::map<std::string, SamplerBlock> sampler_blocks;
  /// The functions that could be the stage's entry point, and all that there are.
  std::set<std::string> likely_entries;
  std::set<std::string> functions;
};
/// Takes out what belongs to the effect framework, and leaves the members of cbuffers as bare globals.
EffectFile simplify_hlsl(TokenSpan tokens, ShaderStage stage);

// initialisers.cpp

/// A uniform with an initialiser loses it if it is in `given`, and otherwise becomes a plain variable.
/// Either way its name goes into `declared`.
Tokens resolve_initialisers(TokenSpan tokens, bool hlsl, const std::set<std::string>& given,
                            std::set<std::string>& declared);

// wrappers.cpp

/// Text to go around the user's. `body` is that text, tokenised as it stands.
struct Wrapper {
  std::string before;
  std::string after;
};
Wrapper shadertoy_wrapper(TokenSpan body, const ProgramOptions& options);
Wrapper custom_node_wrapper(TokenSpan body, const ProgramOptions& options);
/// Moves a Custom node's structures out of its function, where glslang allows no methods.
Tokens hoist_node_structures(TokenSpan tokens);

}  // namespace assay::spirv::front
