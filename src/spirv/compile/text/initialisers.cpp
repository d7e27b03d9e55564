// Initialisers of uniforms as defaults. glslang drops them, so the shader itself is made to evaluate them.
#include "spirv/compile/text/dialects.hpp"

namespace assay::spirv::front {
namespace {

bool is_initialised_uniform(TokenSpan declaration, bool hlsl) {
  const std::size_t equals = find_outer(declaration, {"="});
  if (equals >= find_outer(declaration, {"{"}) || declaration.back().text != ";") return false;
  const TokenSpan head = declaration.first(equals);
  return hlsl ? !mentions(head, {"static", "groupshared", "typedef"})
              : find_outer(head, {"uniform"}) < equals;
}

/// The last word, outside brackets, before the first declarator's semantic or initialiser.
std::size_t first_name(TokenSpan declaration) {
  std::size_t name = 0;
  for (std::size_t i = 0; i < declaration.size(); i = skip(declaration, i)) {
    if (declaration[i].text == "<") i = find_outer(declaration, {">"}, i);  // vector<float, 3>
    const Token& token = token_at(declaration, i);
    if (token.is_one_of({"=", ",", ":", ";"})) break;
    if (token.is_word()) name = i;
  }
  return name;
}

Tokens without_words(TokenSpan type, std::initializer_list<std::string_view> words) {
  Tokens kept;
  for (std::size_t i = 0; i < type.size(); ++i) {
    if (!type[i].is_one_of(words)) kept.push_back(type[i]);
    if (type[i].is_one_of(words) && type[i].text == "layout") i = skip(type, i + 1) - 1;
  }
  return kept;
}

/// Fills in `[]` from the number of elements in the initialiser, which is about to go.
void state_array_size(Tokens& declaration, TokenSpan initialiser) {
  const std::size_t open = find_outer(declaration, {"["});
  if (token_at(declaration, open + 1).text != "]") return;
  int elements = 0;
  for (std::size_t i = find_outer(initialiser, {"(", "{"}) + 1; i + 1 < initialiser.size(); ++i) {
    i = find_outer(initialiser, {",", ")", "}"}, i);
    ++elements;
  }
  declaration.insert(declaration.begin() + open + 1, {std::to_string(elements), declaration[open].place});
}

Tokens resolve_declarator(TokenSpan type, TokenSpan declarator, bool hlsl, bool given) {
  const std::size_t equals = find_outer(declarator, {"="});
  const TokenSpan name = declarator.first(find_outer(declarator, {"=", ":"}));
  Tokens out;
  if (given || equals == declarator.size()) {
    out = without_words(type, {"const"});
    append(out, name);
    state_array_size(out, declarator.subspan(equals));
  } else {
    if (hlsl) out.push_back({"static", declarator[0].place});
    append(out, without_words(type, {"uniform", "layout", "extern", "shared", "row_major", "column_major"}));
    append(out, name);
    append(out, declarator.subspan(equals));
  }
  out.push_back({";", declarator.back().place});
  return out;
}

}  // namespace

Tokens resolve_initialisers(TokenSpan tokens, bool hlsl, const std::set<std::string>& given,
                            std::set<std::string>& declared) {
  Tokens out;
  for (const TokenSpan declaration : declarations(tokens)) {
    if (!is_initialised_uniform(declaration, hlsl)) {
      append(out, declaration);
      continue;
    }
    const TokenSpan type = declaration.first(first_name(declaration));
    for (std::size_t start = type.size(); start < declaration.size();) {
      const std::size_t end = std::max(find_outer(declaration, {",", ";"}, start), start + 1);
      std::string name = declaration[start].text;
      unescape(name);
      declared.insert(name);
      append(out,
             resolve_declarator(type, declaration.subspan(start, end - start), hlsl, given.contains(name)));
      start = end + 1;
    }
  }
  return out;
}

}  // namespace assay::spirv::front
