// HLSL and effect files, cut down to the code that glslang compiles.
#include <algorithm>

#include "base/text.hpp"
#include "spirv/compile/text/dialects.hpp"

namespace assay::spirv::front {
namespace {

/// Drops annotations, `register` and `packoffset`. Annotations hold semicolons, so this must come first.
Tokens without_decorations(TokenSpan tokens) {
  Tokens kept;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto at = [&](std::size_t ahead) { return token_at(tokens, i + ahead); };
    if (at(0).text == ":" && at(1).is_one_of({"register", "packoffset"})) {
      i = skip(tokens, i + 2) - 1;
    } else if (at(0).text == "<" &&
               (at(1).text == ">" || (at(1).is_word() && at(2).is_word() && at(3).text == "="))) {
      i = find_outer(tokens, {">"}, i);
    } else {
      kept.push_back(tokens[i]);
    }
  }
  return kept;
}

/// glslang folds fmod of constants as GLSL's mod. A comma expression is never constant, and costs nothing.
Tokens with_unfolded_fmod(TokenSpan tokens) {
  Tokens out;
  std::set<std::size_t> argument_ends;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (argument_ends.contains(i)) out.push_back({")", tokens[i].place});
    out.push_back(tokens[i]);
    if (tokens[i].text != "(" || token_at(tokens, i - 1).text != "fmod") continue;
    const bool is_definition = token_at(tokens, i + 1).is_word() && token_at(tokens, i + 2).is_word();
    if (is_definition) continue;
    append(out, tokens_at("(0,", tokens[i].place));
    argument_ends.insert(find_outer(tokens, {",", ")"}, i + 1));
  }
  return out;
}

/// `a[2][2] = {1, 2, 3, 4}` and `float2 a[2] = {1, 2, 3, 4}` need their inner braces for glslang.
void brace_flat_initialisers(Tokens& tokens) {
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!tokens[i].is_word() || tokens[i + 1].text != "[") continue;
    const auto rows = static_cast<std::size_t>(leading_integer(tokens[i + 2].text));
    std::size_t equals = skip(tokens, i + 1);
    if (token_at(tokens, equals).text == "[") equals = skip(tokens, equals);
    if (rows == 0 || token_at(tokens, equals).text != "=" || token_at(tokens, equals + 1).text != "{")
      continue;

    std::vector<std::size_t> ends;  // of the elements
    const std::size_t close = skip(tokens, equals + 1) - 1;
    for (std::size_t at = equals + 2; at < close; at = ends.back() + 1)
      ends.push_back(find_outer(tokens, {",", "}"}, at));
    if (ends.size() <= rows || ends.size() % rows != 0 || ends.back() > close) continue;
    const std::size_t columns = ends.size() / rows;
    for (std::size_t row = rows; row-- > 0;) {
      const std::size_t first = row == 0 ? equals + 2 : ends[row * columns - 1] + 1;
      const std::size_t last = ends[(row + 1) * columns - 1];
      tokens.insert(tokens.begin() + last, {"}", tokens[last].place});
      tokens.insert(tokens.begin() + first, {"{", tokens[first].place});
    }
  }
}

/// glslang's `lit` multiplies by the exponent. A definition in the text hides it.
void define_lit(EffectFile& effect) {
  Tokens& tokens = effect.tokens;
  const auto is_call = [](const Token& name, const Token& next) {
    return name.text == "lit" && next.text == "(";
  };
  if (effect.functions.contains("lit") || std::ranges::adjacent_find(tokens, is_call) == tokens.end()) return;
  const Tokens definition = tokens_at(R"(float4 lit(float n_dot_l, float n_dot_h, float m) {
    return float4(1, max(n_dot_l, 0), n_dot_l < 0 || n_dot_h < 0 ? 0 : pow(n_dot_h, m), 1); })",
                                      {});
  tokens.insert(tokens.begin(), definition.begin(), definition.end());
}

class EffectReader {
 public:
  explicit EffectReader(ShaderStage stage) : stage_(stage) {}

  void read(TokenSpan tokens) {
    for (const TokenSpan declaration : declarations(tokens)) read_declaration(declaration);
  }

  EffectFile finish() && {
    if (effect_.likely_entries.empty() && effect_.functions.contains("main"))
      effect_.likely_entries = {"main"};
    if (effect_.likely_entries.empty()) effect_.likely_entries = std::move(by_semantics_);
    if (effect_.likely_entries.empty()) effect_.likely_entries = uncalled_functions();
    define_lit(effect_);
    return std::move(effect_);
  }

 private:
  [[nodiscard]] std::set<std::string> uncalled_functions() const {
    std::set<std::string> names = effect_.functions;
    std::erase_if(names, [&](const std::string& name) {
      return std::ranges::count(effect_.tokens, name, &Token::text) > 1;
    });
    return names;
  }

  void read_declaration(TokenSpan declaration) {
    const std::size_t brace = find_outer(declaration, {"{"});
    const bool has_body = brace < declaration.size();
    std::size_t first = 0;
    while (token_at(declaration, first).is_one_of({"uniform", "extern", "shared", "const"})) ++first;
    const Token keyword{upper_case(token_at(declaration, first).text)};
    const bool is_function = token_at(declaration, first + 2).text == "(";
    if (keyword.is_one_of({"TECHNIQUE", "TECHNIQUE10", "TECHNIQUE11"})) {
      read_technique(declaration);
    } else if (keyword.text == "CBUFFER" && has_body) {
      read(declaration.subspan(brace + 1, std::max<std::size_t>(skip(declaration, brace) - brace, 2) - 2));
    } else if (keyword.text.starts_with("SAMPLER") && has_body && !is_function) {
      read_sampler(declaration.subspan(first), brace - first);
    } else if (!token_at(declaration, first)
                    .is_one_of({";", "texture", "Texture", "texture2D", "string", "BlendState",
                                "DepthStencilState", "RasterizerState"})) {
      if (has_body) note_function(declaration.first(brace));
      append(effect_.tokens, declaration);
    }
  }

  /// `compile ps_2_0 Name()` and `CompileShader(ps_4_0, Name())`.
  void read_technique(TokenSpan technique) {
    for (std::size_t i = 0; i < technique.size(); ++i) {
      if (!technique[i].text.starts_with(stage_ == ShaderStage::vertex ? "vs_" : "ps_")) continue;
      const Token& name = token_at(technique, token_at(technique, i + 1).text == "," ? i + 2 : i + 1);
      if (name.is_word()) effect_.likely_entries.insert(name.text);
    }
  }

  void read_sampler(TokenSpan declaration, std::size_t brace) {
    SamplerBlock& block = effect_.sampler_blocks[token_at(declaration, 1).text];
    for (std::size_t i = brace + 1; i < declaration.size(); ++i) {
      if (declaration[i].text != "=") continue;
      const Token& value =
          token_at(declaration, token_at(declaration, i + 1).is_one_of({"<", "("}) ? i + 2 : i + 1);
      const std::string state = upper_case(declaration[i - 1].text);
      if (state == "TEXTURE") {
        block.texture = value.text;
      } else {
        block.states[state] = upper_case(value.text);
      }
    }
    append(effect_.tokens, declaration.first(2));
    effect_.tokens.push_back({";", declaration[1].place});
  }

  void note_function(TokenSpan head) {
    const std::size_t parameters = find_outer(head, {"("});
    if (parameters == 0 || parameters >= find_outer(head, {"=", "struct"})) return;
    const std::string& name = head[parameters - 1].text;
    effect_.functions.insert(name);
    const std::string result = upper_case(token_at(head, skip(head, parameters) + 1).text);
    const std::string hint = upper_case(name);
    const bool fragment = result.starts_with("SV_TARGET") || result.starts_with("COLOR");
    const bool vertex = result.ends_with("POSITION") || hint.starts_with("VS") || hint.ends_with("VS") ||
                        hint.starts_with("VERT");
    if (stage_ == ShaderStage::vertex ? vertex && !fragment : fragment) by_semantics_.insert(name);
  }

  ShaderStage stage_;
  EffectFile effect_;
  std::set<std::string> by_semantics_;
};

}  // namespace

EffectFile simplify_hlsl(TokenSpan tokens, ShaderStage stage) {
  EffectReader reader(stage);
  Tokens plain = with_unfolded_fmod(without_decorations(tokens));
  brace_flat_initialisers(plain);
  reader.read(plain);
  return std::move(reader).finish();
}

}  // namespace assay::spirv::front
