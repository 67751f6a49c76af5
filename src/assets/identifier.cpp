#include "assets/identifier.hpp"

#include <cctype>

namespace reprise {
namespace {

/// The keywords of C++23, and lower-case macros of compilers and the C library.
constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int"
    " long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template"
    " this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile"
    " wchar_t while xor xor_eq alloca assert errno i386 linux offsetof setjmp stderr stdin stdout unix ";

/// The plain letter for each code point from U+00C0 to U+017F.
constexpr char32_t first_accented = 0xC0;
constexpr std::string_view plain_letters = "aaaaaaaceeeeiiiidnooooo_ouuuuyts"
                                           "aaaaaaaceeeeiiiidnooooo_ouuuuyty"
                                           "aaaaaaccccccccddddeeeeeeeeeegggg"
                                           "gggghhhhiiiiiiiiiiiijjkkklllllll"
                                           "lllnnnnnnnnnoooooooorrrrrrssssss"
                                           "ssttttttuuuuuuuuuuuuwwyyyzzzzzzs";

/// Takes one character off UTF-8 text, and returns its letter, '_' for any other sign, or 0 for a lone accent.
char take_plain_letter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return std::isalnum(lead) ? static_cast<char>(std::tolower(lead)) : '_';
    const bool has_two_bytes = (lead & 0xE0) == 0xC0 && !text.empty() && (text.front() & 0xC0) == 0x80;
    if (!has_two_bytes) return '_';
    const char32_t code = (lead & 0x1F) << 6 | (text.front() & 0x3F);
    text.remove_prefix(1);
    // macOS stores an accent as a character of its own, after its letter.
    if (code >= 0x300 && code < 0x370) return 0;
    return code - first_accented < plain_letters.size() ? plain_letters[code - first_accented] : '_';
}

} // namespace

std::string identifier_for(std::string_view name) {
    std::string identifier;
    while (!name.empty()) {
        const char letter = take_plain_letter(name);
        const bool needless = letter == '_' && (identifier.empty() || identifier.back() == '_');
        if (letter != 0 && !needless) identifier += letter;
    }
    if (identifier.ends_with('_')) identifier.pop_back();
    if (identifier.empty()) return identifier;
    if (std::isdigit(identifier.front())) return '_' + identifier;
    return reserved_words.find(' ' + identifier + ' ') == std::string_view::npos ? identifier : identifier + '_';
}

} // namespace reprise
