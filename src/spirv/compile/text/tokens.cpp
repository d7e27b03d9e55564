#include "spirv/compile/text/tokens.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace assay::spirv::front {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

std::size_t end_of(std::string_view text, std::string_view closer, std::size_t from) {
  const std::size_t at = text.find(closer, from);
  return at == text.npos ? text.size() : at + closer.size();
}

/// Of the directive or comment that starts the text, up to its line break.
std::size_t logical_line_length(std::string_view text) {
  std::size_t end = text.find('\n');
  while (end != text.npos && text[end - 1] == '\\') end = text.find('\n', end + 1);
  return std::min(end, text.size());
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '"') return std::min(end_of(text, "\"", 1), end_of(text, "\n", 1));
  const bool number = is_digit(text[0]);
  if (!number && !is_letter(text[0])) return 1;
  const auto continues = [&](char c) {
    return is_letter(c) || is_digit(c) || (number && (c == '.' || c == '#'));
  };
  return std::ranges::find_if_not(text, continues) - text.begin();
}

void follow_line_directive(std::string_view directive, SourceLine& place) {
  place.line = leading_integer(directive.substr(std::string_view("#line").size())) - 1;
  if (const std::size_t quote = directive.find('"'); quote != directive.npos) {
    place.file = leading_integer(directive.substr(quote + 1));
  }
}

}  // namespace

bool Token::is_word() const { return !text.empty() && is_letter(text[0]); }

bool Token::is_one_of(std::initializer_list<std::string_view> texts) const {
  return std::ranges::contains(texts, text);
}

Tokens tokenize(std::string_view text) {
  Tokens tokens;
  SourceLine place{SourceLine::generated, 1};
  bool spaced = true;
  while (!text.empty()) {
    std::size_t length = 1;
    bool kept = false;
    if (text.starts_with("/*")) {
      length = end_of(text, "*/", 2);
    } else if (text.starts_with("//") || text[0] == '#') {
      length = logical_line_length(text);
      kept = text.starts_with("#extension");
      if (text.starts_with("#line")) follow_line_directive(std::string(text.substr(0, length)), place);
    } else if (static_cast<unsigned char>(text[0]) > ' ') {
      length = token_length(text);
      kept = true;
    }
    const std::string_view taken = text.substr(0, length);
    if (kept) tokens.push_back({std::string(taken), place, spaced});
    spaced = !kept;
    place.line += static_cast<int>(std::ranges::count(taken, '\n'));
    text.remove_prefix(length);
  }
  return tokens;
}

Tokens tokens_at(std::string_view text, SourceLine place) {
  Tokens tokens = tokenize(text);
  for (Token& token : tokens) token.place = place;
  return tokens;
}

void append(Tokens& tokens, TokenSpan more) {
  const std::size_t first = tokens.size();
  tokens.insert(tokens.end(), more.begin(), more.end());
  if (!more.empty()) tokens[first].spaced = true;
}

const Token& token_at(TokenSpan tokens, std::size_t index) {
  static const Token none;
  return index < tokens.size() ? tokens[index] : none;
}

std::size_t skip(TokenSpan tokens, std::size_t index) {
  int depth = 0;
  while (index < tokens.size()) {
    const Token& token = tokens[index++];
    depth += token.opens() ? 1 : token.is_one_of({")", "]", "}"}) ? -1 : 0;
    if (depth <= 0) break;
  }
  return index;
}

std::size_t find_outer(TokenSpan tokens, std::initializer_list<std::string_view> texts, std::size_t from) {
  while (from < tokens.size() && !tokens[from].is_one_of(texts)) from = skip(tokens, from);
  return std::min(from, tokens.size());
}

bool mentions(TokenSpan tokens, std::initializer_list<std::string_view> texts) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return token.is_one_of(texts); });
}

std::vector<TokenSpan> declarations(TokenSpan tokens) {
  std::vector<TokenSpan> all;
  while (!tokens.empty()) {
    std::size_t end = find_outer(tokens, {";", "{"});
    const TokenSpan head = tokens.first(end);
    const bool continues = find_outer(head, {"struct", "=", "uniform", "buffer", "in", "out"}) < end;
    if (continues) end = find_outer(tokens, {";"}, end);
    end = skip(tokens, end);
    all.push_back(tokens.first(end));
    tokens = tokens.subspan(end);
  }
  return all;
}

RewrittenText write_tokens(TokenSpan tokens) {
  RewrittenText written;
  for (const Token& token : tokens) {
    const bool new_line = written.lines.empty() || written.lines.back() != token.place;
    if (new_line && !written.lines.empty()) written.text += '\n';
    if (new_line) written.lines.push_back(token.place);
    if (token.spaced) written.text += ' ';
    written.text += token.text;
  }
  written.text += '\n';
  return written;
}

}  // namespace assay::spirv::front
