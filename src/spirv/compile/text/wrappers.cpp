// The code that Shadertoy and Unreal put around what their users write.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/fail.hpp"
#include "spirv/compile/text/dialects.hpp"

namespace assay::spirv::front {
namespace {

constexpr std::string_view node_function = "CustomExpression";

constexpr std::string_view node_prelude = R"(
#define MaterialFloat float
#define MaterialFloat2 float2
#define MaterialFloat3 float3
#define MaterialFloat4 float4
#define MaterialFloat3x3 float3x3
#define MaterialFloat4x4 float4x4
#define Texture2DSample(t, s, uv) t.Sample(s, uv)
#define Texture2DSampleLevel(t, s, uv, level) t.SampleLevel(s, uv, level)
#define Texture2DSampleBias(t, s, uv, bias) t.SampleBias(s, uv, bias)
#define Texture2DSampleGrad(t, s, uv, dx, dy) t.SampleGrad(s, uv, dx, dy)
#define DDX ddx
#define DDY ddy
#define ResolvedView View
struct FMaterialPixelParameters { float2 TexCoords[1]; float4 SvPosition; };
struct FViewState { float GameTime; float RealTime; float4 ViewSizeAndInvSize; float4 BufferSizeAndInvSize; };
)";

std::string hlsl_floats(int components) {
  return components == 1 ? "float" : fmt::format("float{}", components);
}

/// Whether a word follows another, as a declared name follows its type.
bool declares(TokenSpan body, std::string_view name) {
  return std::ranges::adjacent_find(body, [&](const Token& type, const Token& word) {
           return word.text == name && type.is_word() && !type.is_one_of({"return", "else"});
         }) != body.end();
}

void require_identifier(const std::string& name) {
  const Tokens tokens = tokenize(name);
  if (tokens.size() != 1 || !tokens[0].is_word()) fail("\"{}\" cannot name an input of a Custom node", name);
}

}  // namespace

Wrapper shadertoy_wrapper(TokenSpan body, const ProgramOptions& options) {
  static constexpr std::array<std::array<std::string_view, 3>, 15> uniforms{{
      {"vec3", "iResolution"},
      {"float", "iTime"},
      {"float", "iGlobalTime"},
      {"float", "iTimeDelta"},
      {"float", "iFrameRate"},
      {"int", "iFrame"},
      {"vec3[4]", "iChannelResolution"},
      {"float[4]", "iChannelTime", "= float[4](0, 0, 0, 0)"},
      {"vec4", "iMouse", "= vec4(0)"},
      {"vec4", "iDate", "= vec4(2000, 0, 1, 0)"},
      {"float", "iSampleRate", "= 44100.0"},
      {"sampler2D", "iChannel0"},
      {"sampler2D", "iChannel1"},
      {"sampler2D", "iChannel2"},
      {"sampler2D", "iChannel3"},
  }};
  Wrapper wrapper{"#ifndef HW_PERFORMANCE\n#define HW_PERFORMANCE 1\n#endif\n"};
  for (const auto& [type, name, initialiser] : uniforms) {
    // A file saved for another player declares them itself.
    const bool own = std::ranges::any_of(declarations(body), [wanted = name](TokenSpan declaration) {
      return declaration[0].text == "uniform" && declares(declaration, wanted);
    });
    if (!own) wrapper.before += fmt::format("uniform {} {} {};\n", type, name, initialiser);
  }
  wrapper.after = fmt::format(R"(
layout(location = 0) out vec4 shadertoy_color;
void main() {{
  mainImage(shadertoy_color, gl_FragCoord.xy);
  {}
}})",
                              options.float_target ? "" : "shadertoy_color.a = 1.0;");
  return wrapper;
}

Wrapper custom_node_wrapper(TokenSpan body, const ProgramOptions& options) {
  std::string globals(node_prelude);
  std::string parameters;
  std::string arguments;
  const auto pass = [&](const std::string& parameter, const std::string& argument) {
    parameters += (parameters.empty() ? "" : ", ") + parameter;
    arguments += (arguments.empty() ? "" : ", ") + argument;
  };
  for (const std::string& name : options.node_textures) {
    require_identifier(name);
    globals += fmt::format("Texture2D {0}; SamplerState {0}Sampler;\n", name);
  }
  for (const NodeInput& input : options.node_inputs()) {
    require_identifier(input.name);
    const std::string declaration = fmt::format("{} {}", hlsl_floats(input.components), input.name);
    globals += declaration + ";\n";
    const std::array<std::string, 3> by_kind{input.name, "node_uv", "node_uv * " + input.name};
    pass(declaration, by_kind[std::to_underlying(input.kind)]);
  }
  if (mentions(body, {"View", "ResolvedView"}) && !declares(body, "View") &&
      !options.given_uniforms.contains("View")) {
    globals += "FViewState View;\n";
  }
  const bool uses_parameters = mentions(body, {"Parameters"});
  if (uses_parameters) pass("FMaterialPixelParameters Parameters", "node_parameters");

  const std::string result = hlsl_floats(options.node_components);
  constexpr std::array<std::string_view, 4> widened{"node.xxx, 1", "node, 0, 1", "node, 1", "node"};
  return {fmt::format("{}{} {}({}) {{\n", globals, result, node_function, parameters),
          fmt::format(
              R"(}}
float4 main(float2 node_uv : TEXCOORD0{}) : SV_Target {{
  {}
  {} node = {}({});
  return float4({});
}})",
              uses_parameters ? ", float4 node_position : SV_Position" : "",
              uses_parameters ? "FMaterialPixelParameters node_parameters = {{node_uv}, node_position};" : "",
              result, node_function, arguments, widened[options.node_components - 1])};
}

Tokens hoist_node_structures(TokenSpan tokens) {
  const std::size_t name = find_outer(tokens, {node_function});
  if (name == tokens.size()) return {tokens.begin(), tokens.end()};
  Tokens hoisted(tokens.begin(), tokens.begin() + name - 1);
  Tokens rest;
  const std::size_t body_end = skip(tokens, find_outer(tokens, {"{"}, name));
  for (std::size_t i = name - 1; i < tokens.size(); ++i) {
    if (i >= body_end || tokens[i].text != "struct" || token_at(tokens, i + 2).text != "{") {
      rest.push_back(tokens[i]);
      continue;
    }
    const std::size_t end = skip(tokens, i + 2);
    append(hoisted, tokens.subspan(i, end - i));
    hoisted.push_back({";", tokens[end - 1].place});
    if (token_at(tokens, end).text != ";") append(rest, tokens.subspan(i + 1, 1));  // struct F { ... } f;
    i = end - 1;
  }
  append(hoisted, rest);
  return hoisted;
}

}  // namespace assay::spirv::front
