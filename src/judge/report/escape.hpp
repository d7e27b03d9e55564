// Keeps users' text as text.
#pragma once

#include <string>
#include <string_view>

namespace assay {

/// Valid UTF-8 with no control characters but tabs and line feeds. The rest becomes U+FFFD.
std::string printable(std::string_view text);
/// Printable, and safe in the text and the quoted attributes of XML and HTML.
std::string escape_markup(std::string_view text);
/// One word for a POSIX shell.
std::string shell_word(std::string_view text);

}  // namespace assay
