// Shader text as tokens that remember their place, so that it can be rewritten without moving a line.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace assay::spirv::front {

struct SourceLine {
  static constexpr int generated = -1;

  int file = generated;  // an index into Sources
  int line = 0;
  bool operator==(const SourceLine&) const = default;
};

/// A word, a number, a string, one character of punctuation, or a whole #extension line.
struct Token {
  std::string text;
  SourceLine place;
  bool spaced = true;  // from the token before

  [[nodiscard]] bool is_word() const;
  [[nodiscard]] bool is_one_of(std::initializer_list<std::string_view> texts) const;
  [[nodiscard]] bool opens() const { return is_one_of({"(", "[", "{"}); }
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// Skips comments and directives, but follows `#line N "FILE"`, where FILE is an index.
Tokens tokenize(std::string_view text);
/// Generated text that takes the place of a user's token.
Tokens tokens_at(std::string_view text, SourceLine place);
void append(Tokens& tokens, TokenSpan more);

/// An empty token past either end.
const Token& token_at(TokenSpan tokens, std::size_t index);
/// Past a token, or past all that a bracket encloses.
std::size_t skip(TokenSpan tokens, std::size_t index);
/// The first of these outside all brackets, or the size.
std::size_t find_outer(TokenSpan tokens, std::initializer_list<std::string_view> texts, std::size_t from = 0);
bool mentions(TokenSpan tokens, std::initializer_list<std::string_view> texts);
/// The outermost declarations: each ends with its semicolon or with its function's body.
std::vector<TokenSpan> declarations(TokenSpan tokens);

struct RewrittenText {
  std::string text;
  /// Where each line of the text came from. Index 0 is line 1.
  std::vector<SourceLine> lines;
};
RewrittenText write_tokens(TokenSpan tokens);

}  // namespace assay::spirv::front
