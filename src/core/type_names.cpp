#include "core/type_names.hpp"

#include <reprise/events/detail/spelling.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace reprise::detail {
namespace {

using spelling_parts::in_identifier;
using spelling_parts::is_digit;

/// Replaces each `from` that is not part of a longer word.
void replace_words(std::string& name, std::string_view from, std::string_view to) {
    for (std::size_t at = name.find(from); at != std::string::npos; at = name.find(from, at + 1)) {
        const std::size_t end = at + from.size();
        const bool joins_left = at > 0 && in_identifier(name[at - 1]) && in_identifier(from.front());
        const bool joins_right = end < name.size() && in_identifier(name[end]) && in_identifier(from.back());
        if (!joins_left && !joins_right) name.replace(at, from.size(), to);
    }
}

/// The value of what lies between the quotes of a character that is written as an escape.
int escaped_value(std::string_view escape) {
    constexpr std::string_view letters = "abtnvfr";
    if (letters.find(escape[1]) != std::string_view::npos) return 7 + static_cast<int>(letters.find(escape[1]));
    const bool is_hex = escape[1] == 'x';
    auto bits = static_cast<std::uint32_t>(static_cast<unsigned char>(escape[1]));
    std::from_chars(escape.data() + (is_hex ? 2 : 1), escape.data() + escape.size(), bits, is_hex ? 16 : 8);
    return static_cast<int>(bits);
}

/// Clang gives a number its type, as in `3U`, `(short)3` and `(unsigned char)'\x03'`. Each compiler has its own
/// escapes.
std::string plain_argument(std::string_view argument) {
    const bool is_unsigned = argument.starts_with("(unsigned char)");
    const bool is_byte = is_unsigned || argument.starts_with("(signed char)");
    if (is_byte || argument.starts_with("(short)") || argument.starts_with("(unsigned short)")) {
        argument.remove_prefix(argument.find(')') + 1);
    }
    if (argument.size() >= 3 && argument.front() == '\'' && (is_byte || argument[1] == '\\')) {
        const int value = argument[1] == '\\' ? escaped_value(argument.substr(1, argument.size() - 2)) : argument[1];
        return std::to_string(is_unsigned ? int{static_cast<std::uint8_t>(value)} : static_cast<std::int8_t>(value));
    }
    if (!argument.empty() && (is_digit(argument.front()) || argument.front() == '-')) {
        argument = argument.substr(0, argument.find_last_not_of("UL") + 1);
    }
    return std::string{argument};
}

bool is_standard_default(std::string_view argument) {
    constexpr std::string_view defaults[] = {"std::allocator<", "std::char_traits<", "std::default_delete<",
                                             "std::less<"};
    return argument != "std::less<void>" &&
           std::ranges::any_of(defaults, [&](std::string_view start) { return argument.starts_with(start); });
}

} // namespace

std::string portable_name(std::string_view compilers) {
    std::string spelled{compilers};
    if (spelled.find('<') == std::string::npos) return spelled;
    constexpr std::pair<std::string_view, std::string_view> spellings[] = {
        {"long long", "long"},
        {"std::__1::", "std::"},
        {"std::__2::", "std::"},
        {"std::string", "std::basic_string<char>"},
        {"std::string_view", "std::basic_string_view<char>"},
        {" *", "*"},
        {" &", "&"}};
    for (const auto& [theirs, ours] : spellings) replace_words(spelled, theirs, ours);

    std::string name;
    std::vector<std::size_t> starts; // of the arguments that are still open
    for (std::size_t i = 0; i < spelled.size(); ++i) {
        const char c = spelled[i];
        const bool is_quoted = i > 0 && i + 1 < spelled.size() && spelled[i - 1] == '\'' && spelled[i + 1] == '\'';
        if ((c == ',' || c == '>') && !is_quoted && !starts.empty()) {
            const std::size_t start = std::min(starts.back(), name.size());
            const std::string argument = plain_argument(std::string_view{name}.substr(start));
            name.resize(start);
            if (name.ends_with(", ") && is_standard_default(argument)) {
                name.resize(start - 2);
            } else {
                name += argument;
            }
            starts.pop_back();
        }
        name += c;
        if ((c == '<' || c == ',') && !is_quoted) starts.push_back(name.size() + (c == ',' ? 1 : 0));
    }
    return name;
}

} // namespace reprise::detail
