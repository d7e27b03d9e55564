// Small edits of text. Only ASCII letters have a case, so that the caller's locale has no say.
#pragma once

#include <string>
#include <string_view>

namespace assay {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string lower_case(std::string text);
std::string upper_case(std::string text);

/// The number that the text starts with, after any spaces; 0 if there is none, or it has over nine digits.
int leading_integer(std::string_view text);

void replace_all(std::string& text, std::string_view from, std::string_view to);

}  // namespace assay
