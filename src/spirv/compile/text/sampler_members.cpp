// OpenGL lets a uniform structure hold samplers, and Vulkan does not. Each becomes a uniform of its own.
#include <fmt/core.h>

#include "spirv/compile/text/dialects.hpp"

namespace assay::spirv::front {
namespace {

struct SplitStructure {
  std::map<std::string, std::string> sampler_types;  // by member
  bool has_data = false;
};

/// Appends the structure without its samplers, or nothing if it holds only those.
SplitStructure split_structure(TokenSpan declaration, Tokens& out) {
  SplitStructure split;
  const std::size_t end = skip(declaration, 2) - 1;
  Tokens kept(declaration.begin(), declaration.begin() + 3);
  for (const TokenSpan member : declarations(declaration.subspan(3, end - 3))) {
    const std::size_t type = member[0].is_one_of({"lowp", "mediump", "highp"}) ? 1 : 0;
    if (!token_at(member, type).text.starts_with("sampler") || mentions(member, {"["})) {
      append(kept, member);
      split.has_data = true;
      continue;
    }
    for (const Token& name : member.subspan(type + 1)) {
      if (name.is_word()) split.sampler_types[name.text] = member[type].text;
    }
  }
  append(kept, declaration.subspan(end));
  if (split.has_data || split.sampler_types.empty()) append(out, kept);
  return split;
}

}  // namespace

Tokens separate_sampler_members(TokenSpan tokens) {
  std::map<std::string, SplitStructure> structures;
  std::set<std::string> separated;
  Tokens out;
  for (const TokenSpan declaration : declarations(tokens)) {
    if (declaration[0].text == "struct" && token_at(declaration, 2).text == "{" && declaration.size() > 4) {
      structures[declaration[1].text] = split_structure(declaration, out);
      continue;
    }
    const auto structure = structures.find(token_at(declaration, 1).text);
    if (declaration[0].text == "uniform" && declaration.size() == 4 && structure != structures.end()) {
      for (const auto& [member, type] : structure->second.sampler_types) {
        const std::string name = fmt::format("{}{}{}", declaration[2].text, escaped_dot, member);
        append(out, tokens_at(fmt::format("uniform {} {};", type, name), declaration[2].place));
        separated.insert(name);
      }
      if (!structure->second.has_data) continue;
    }
    for (std::size_t i = 0; i < declaration.size(); ++i) {
      out.push_back(declaration[i]);
      if (token_at(declaration, i + 1).text != ".") continue;
      const std::string name =
          fmt::format("{}{}{}", declaration[i].text, escaped_dot, token_at(declaration, i + 2).text);
      if (!separated.contains(name)) continue;
      out.back().text = name;
      i += 2;
    }
  }
  return out;
}

}  // namespace assay::spirv::front
