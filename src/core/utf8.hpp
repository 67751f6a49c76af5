#pragma once

#include <optional>
#include <string>
#include <string_view>

// The engine's one UTF-8 decoder, and the Unicode tables that it needs. Both are utf8proc's.
namespace reprise::utf8 {

/// What is shown in place of a byte that is not UTF-8.
inline constexpr char32_t replacement_character = 0xFFFD;

/// `take_code_point` for text that does not start with ASCII.
std::optional<char32_t> take_multibyte_code_point(std::string_view& text);

/// Takes the first code point off `text`, which must not be empty. If none starts there, it takes one byte and returns
/// nothing.
inline std::optional<char32_t> take_code_point(std::string_view& text) {
    const auto first = static_cast<unsigned char>(text.front());
    if (first >= 0x80) return take_multibyte_code_point(text);
    text.remove_prefix(1);
    return first;
}

/// False for the second and later bytes of a code point.
inline bool starts_code_point(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

bool is_ascii(std::string_view text);
bool is_valid(std::string_view text);

/// `text` without the byte-order mark that some editors put first.
std::string_view without_bom(std::string_view text);

/// `text` in Unicode's composed form (NFC), as keyboards type it; macOS stores a letter and its accent apart.
/// Text that is not UTF-8 stays as it is.
std::string composed(std::string_view text);

/// The UTF-8 of a code point.
std::string encoded(char32_t code);

/// The UTF-8 of a code point's lower-case form.
std::string lower_case(char32_t code);
/// The same for its upper-case form.
std::string upper_case(char32_t code);

/// Unicode's general categories, grouped by what they may do in a name.
enum class Category { letter, mark_or_digit, symbol, other };
Category category_of(char32_t code);

} // namespace reprise::utf8
