// Old and embedded GLSL, said in GLSL 4.50.
#include <fmt/core.h>

#include <algorithm>

#include "spirv/compile/text/dialects.hpp"

namespace assay::spirv::front {
namespace {

using WordTable = std::map<std::string_view, std::string_view>;

std::string_view look_up(const WordTable& table, const std::string& word) {
  const auto found = table.find(word);
  return found == table.end() ? std::string_view() : found->second;
}

/// texture2DProjLodEXT becomes textureProjLod, and so on. Empty for any other word.
std::string modern_texture_function(std::string word) {
  for (const std::string_view suffix : {"EXT", "ARB"}) {
    if (word.ends_with(suffix)) word.resize(word.size() - suffix.size());
  }
  if (word == "texelFetch2D") return "texelFetch";
  if (word == "textureSize2D") return "textureSize";
  for (const std::string_view old : {"texture1D", "texture2D", "texture3D", "textureCube"}) {
    if (!word.starts_with(old)) continue;
    const Token rest{word.substr(old.size())};
    if (rest.is_one_of({"", "Lod", "Proj", "ProjLod", "Grad", "ProjGrad", "Offset", "LodOffset"})) {
      return "texture" + rest.text;
    }
  }
  return "";
}

/// A word that later versions or Vulkan took for themselves, standing where only a name can.
bool is_reserved_name(const Token& token, const Token& next) {
  if (next.is_word()) return false;
  if (token.text == "texture") return next.text != "(";  // it would hide what texture2D has become
  return token.is_one_of({"sample",        "sampler",  "patch",        "buffer",    "shared",    "precise",
                          "subroutine",    "coherent", "restrict",     "readonly",  "writeonly", "filter",
                          "active",        "common",   "partition",    "resource",  "smooth",    "flat",
                          "noperspective", "centroid", "superp",       "texture1D", "texture2D", "texture3D",
                          "textureCube",   "image2D",  "samplerShadow"});
}

/// The functions that a shader defines for itself because its version lacks them, and that 4.50 has.
std::set<std::string> polyfills(TokenSpan tokens, GlslVersion version) {
  std::set<std::string> names;
  for (const TokenSpan declaration : declarations(tokens)) {
    const std::size_t parameters = find_outer(declaration, {"("});
    if (parameters >= find_outer(declaration, {"=", ";"})) continue;
    const Token& name = token_at(declaration, parameters - 1);
    const bool since_150 = name.is_one_of(
        {"round",       "roundEven",    "trunc",   "modf",       "sinh",        "cosh",      "tanh",
         "asinh",       "acosh",        "atanh",   "isnan",      "isinf",       "transpose", "inverse",
         "determinant", "outerProduct", "texture", "textureLod", "textureSize", "texelFetch"});
    const bool since_420 = name.is_one_of(
        {"fma", "ldexp", "frexp", "bitCount", "bitfieldReverse", "bitfieldExtract", "findLSB", "findMSB",
         "packUnorm4x8", "unpackUnorm4x8", "packHalf2x16", "unpackHalf2x16", "textureGather"});
    if ((since_150 && version.number < 150) || (since_420 && version.number < 420)) names.insert(name.text);
  }
  return names;
}

/// How a fixed-function variable is declared now. Empty for any other word.
std::string_view legacy_declaration(const std::string& word, ShaderStage stage) {
  static const WordTable uniforms{{"gl_ModelViewProjectionMatrix", "uniform mat4"},
                                  {"gl_ModelViewMatrix", "uniform mat4"},
                                  {"gl_ProjectionMatrix", "uniform mat4"},
                                  {"gl_NormalMatrix", "uniform mat3"}};
  static const WordTable vertex{{"gl_Vertex", "in vec4"},      {"gl_Normal", "in vec3"},
                                {"gl_Color", "in vec4"},       {"gl_MultiTexCoord0", "in vec4"},
                                {"gl_FrontColor", "out vec4"}, {"gl_TexCoord", "out vec4"}};
  static const WordTable fragment{{"gl_FragColor", "out vec4"},
                                  {"gl_FragData", "out vec4"},
                                  {"gl_FrontColor", "in vec4"},
                                  {"gl_TexCoord", "in vec4"}};
  const std::string_view uniform = look_up(uniforms, word);
  return uniform.empty() ? look_up(stage == ShaderStage::vertex ? vertex : fragment, word) : uniform;
}

class Moderniser {
 public:
  Moderniser(ShaderStage stage, std::set<std::string> polyfills)
      : stage_(stage), polyfills_(std::move(polyfills)) {}

  void rewrite(TokenSpan tokens) {
    for (std::size_t i = 0; i < tokens.size();) i += rewrite_first(tokens.subspan(i));
  }

  Tokens finish() && {
    Tokens all;
    for (const std::string& declaration : declared_) append(all, tokens_at(declaration, {}));
    append(all, out_);
    return all;
  }

 private:
  /// Gives the number of tokens that it took.
  std::size_t rewrite_first(TokenSpan tokens) {
    Token token = tokens[0];
    const Token& next = token_at(tokens, 1);
    const bool vertex = stage_ == ShaderStage::vertex;
    if (token.text == "layout" && next.text == "(") return rewrite_layout(tokens.first(skip(tokens, 1)));
    if (token.text == "ftransform" && next.text == "(") {
      rewrite(tokens_at("(gl_ModelViewProjectionMatrix * gl_Vertex)", token.place));
      return skip(tokens, 1);
    }
    if (token.text == "gl_Color" && !vertex) token.text = "gl_FrontColor";
    if (const std::string_view type = legacy_declaration(token.text, stage_); !type.empty()) {
      return rewrite_legacy(tokens, token, type);
    }
    const std::string function = next.text == "(" ? modern_texture_function(token.text) : "";
    if (!function.empty()) {
      token.text = function;
    } else if (token.text == "attribute" && next.is_word()) {
      token.text = "in";
    } else if (token.text == "varying" && next.is_word()) {
      token.text = vertex ? "out" : "in";
    } else if (token.text == "gl_FragDepthEXT") {
      token.text = "gl_FragDepth";
    } else if (is_reserved_name(token, next) || polyfills_.contains(token.text)) {
      token.text.insert(0, escape_prefix);
    }
    out_.push_back(std::move(token));
    return 1;
  }

  /// Vulkan has no `shared` or `packed` blocks, and binding by name makes the packing moot.
  std::size_t rewrite_layout(TokenSpan qualifier) {
    for (Token token : qualifier) {
      if (token.is_one_of({"shared", "packed"})) token.text = "std140";
      out_.push_back(std::move(token));
    }
    return qualifier.size();
  }

  /// Each element of gl_TexCoord and gl_FragData becomes a variable of its own.
  std::size_t rewrite_legacy(TokenSpan tokens, Token token, std::string_view type) {
    const bool element = token.is_one_of({"gl_TexCoord", "gl_FragData"}) && token_at(tokens, 3).text == "]";
    const std::string layout =
        element && token.text == "gl_FragData" ? fmt::format("layout(location = {})", tokens[2].text) : "";
    token.text = fmt::format("{}{}{}", escape_prefix, token.text, element ? tokens[2].text : "");
    declared_.insert(fmt::format("{} {} {};", layout, type, token.text));
    out_.push_back(std::move(token));
    return element ? 4 : 1;
  }

  ShaderStage stage_;
  std::set<std::string> polyfills_;
  std::set<std::string> declared_;
  Tokens out_;
};

bool is_loose_uniform(TokenSpan declaration) {
  const auto opaque = [](const Token& token) {
    return token.text.starts_with("sampler") || token.text.starts_with("texture");
  };
  const std::size_t keyword = find_outer(declaration, {"uniform"});
  if (keyword == declaration.size() || find_outer(declaration, {"{"}) < find_outer(declaration, {"="}))
    return false;
  const std::size_t type =
      keyword + (token_at(declaration, keyword + 1).is_one_of({"lowp", "mediump", "highp"}) ? 2 : 1);
  return !opaque(token_at(declaration, type));
}

bool names_descriptor_set(TokenSpan tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text != "layout") continue;
    if (mentions(tokens.subspan(i, skip(tokens, i + 1) - i), {"set", "push_constant", "constant_id"}))
      return true;
  }
  return false;
}

}  // namespace

Dialect detect_glsl_api(TokenSpan tokens, std::optional<GlslVersion> version) {
  if (names_descriptor_set(tokens) || mentions(tokens, {"gl_VertexIndex", "gl_InstanceIndex"}))
    return Dialect::vulkan;
  const bool old = !version || version->number < 450;
  const bool opengl_words = mentions(tokens, {"gl_FragColor", "varying", "gl_VertexID", "gl_InstanceID"});
  return old || opengl_words || std::ranges::any_of(declarations(tokens), is_loose_uniform) ? Dialect::opengl
                                                                                            : Dialect::glsl;
}

Tokens modernise_glsl(TokenSpan tokens, ShaderStage stage, GlslVersion version) {
  Moderniser moderniser(stage, polyfills(tokens, version));
  moderniser.rewrite(tokens);
  return std::move(moderniser).finish();
}

}  // namespace assay::spirv::front
