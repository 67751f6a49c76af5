#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reprise::cli {

struct CppToken {
    enum class Kind { word, string, symbol, comment };

    Kind kind = Kind::symbol;
    /// A string's bytes, with its escapes decoded; a comment's words, without its marks.
    std::string text{};
    int line = 0, last_line = 0;

    bool is(std::string_view spelling) const { return kind != Kind::string && text == spelling; }
};

/// Splits C++ into as much as extraction needs. A number or a character is a word, and each symbol is one character.
/// It takes any bytes.
std::vector<CppToken> tokens_of_cpp(std::string_view code);

} // namespace reprise::cli
