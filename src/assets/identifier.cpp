#include "assets/naming.hpp"

#include "core/internal.hpp"

#include <cctype>
#include <utility>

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

/// The unaccented letter or digit for a character, '_' for any other, or 0 for an accent that stands alone.
char plain_letter_for(char32_t code) {
    if (code < 0x80) return std::isalnum(code) ? static_cast<char>(std::tolower(code)) : '_';
    // macOS stores an accent as a character of its own, after its letter.
    if (code >= 0x300 && code < 0x370) return 0;
    return code - first_accented < plain_letters.size() ? plain_letters[code - first_accented] : '_';
}

/// Those that Unicode's XID properties, which C++ follows, leave out; one that looks like "!"; and those newer than
/// Unicode 13, which g++ 12 does not know.
constexpr std::pair<int, int> letters_that_compilers_refuse[] = {
    {0x01C3, 0x01C3}, {0x037A, 0x037A}, {0x0870, 0x089F}, {0x08B5, 0x08B5}, {0x08C8, 0x08D2}, {0x0C3C, 0x0C3C},
    {0x0C5D, 0x0C5D}, {0x0CDD, 0x0CDD}, {0x0CF3, 0x0CF3}, {0x0ECE, 0x0ECE}, {0x170D, 0x170D}, {0x1715, 0x1715},
    {0x171F, 0x171F}, {0x180F, 0x180F}, {0x1AC1, 0x1ACE}, {0x1B4C, 0x1B4C}, {0x1DFA, 0x1DFA}, {0x2C2F, 0x2C2F},
    {0x2C5F, 0x2C5F}, {0x2E2F, 0x2E2F}, {0x9FFD, 0x9FFF}, {0xA7C0, 0xA7C1}, {0xA7D0, 0xA7F4}, {0xFC5E, 0xFC63},
    {0xFDFA, 0xFDFB}, {0xFE70, 0xFE7E}};

/// What becomes of a character in an identifier.
enum class NamePart { letter, inner_letter, symbol, separator, invisible };

NamePart name_part_of(int code) {
    const auto within = [code](int first, int last) { return code >= first && code <= last; };
    // Joiners and variation selectors, which emoji are full of.
    if (within(0x200C, 0x200D) || within(0xFE00, 0xFE0F) || within(0xE0000, 0xE01EF)) return NamePart::invisible;
    for (const auto& [first, last] : letters_that_compilers_refuse)
        if (within(first, last)) return NamePart::symbol;
    // Unicode's XID properties keep these letters from the start of a name.
    if (code == 0xE33 || code == 0xEB3 || within(0xFF9E, 0xFF9F)) return NamePart::inner_letter;
    // Most of what lies beyond the first plane is newer than some compiler's tables, but for these ideographs.
    if (code > 0xFFFF) return within(0x20000, 0x2A6D6) ? NamePart::letter : NamePart::symbol;

    switch (utf8::category_of(code)) {
    case utf8::Category::letter: return NamePart::letter;
    case utf8::Category::mark_or_digit: return NamePart::inner_letter;
    case utf8::Category::symbol: return code < 0x80 ? NamePart::separator : NamePart::symbol;
    default: return NamePart::separator;
    }
}

/// Takes one character off the text. A byte that is not UTF-8 gives its value, negated.
int take_code_or_byte(std::string_view& text) {
    const int byte = static_cast<unsigned char>(text.front());
    const std::optional<char32_t> code = utf8::take_code_point(text);
    return code ? static_cast<int>(*code) : -byte;
}

void append_separator(std::string& identifier) {
    if (!identifier.empty() && !identifier.ends_with('_')) identifier += '_';
}

void append_code(std::string& identifier, int code) {
    append_separator(identifier);
    identifier += code < 0 ? fmt::format("x{:02x}_", -code) : fmt::format("u{:04x}_", code);
}

std::string finished_identifier(std::string identifier) {
    if (identifier.ends_with('_')) identifier.pop_back();
    if (identifier.empty()) return identifier;
    std::string_view rest = identifier;
    if (name_part_of(take_code_or_byte(rest)) != NamePart::letter) return '_' + identifier;
    return reserved_words.find(' ' + identifier + ' ') == std::string_view::npos ? identifier : identifier + '_';
}

} // namespace

std::string identifier_for(std::string_view name) {
    std::string identifier;
    while (!name.empty()) {
        const char letter = plain_letter_for(utf8::take_code_point(name).value_or(utf8::replacement_character));
        if (letter == '_') {
            append_separator(identifier);
        } else if (letter != 0) {
            identifier += letter;
        }
    }
    return finished_identifier(std::move(identifier));
}

std::string unicode_identifier_for(std::string_view name) {
    const std::string text = utf8::composed(name);
    std::string identifier;
    for (std::string_view rest = text; !rest.empty();) {
        const int code = take_code_or_byte(rest);
        const NamePart part = code < 0 ? NamePart::symbol : name_part_of(code);
        if (part == NamePart::symbol) append_code(identifier, code);
        if (part == NamePart::separator) append_separator(identifier);
        if (part == NamePart::letter || part == NamePart::inner_letter) identifier += utf8::lower_case(code);
    }
    if (identifier.empty())
        for (std::string_view rest = text; !rest.empty();) append_code(identifier, take_code_or_byte(rest));
    // A small letter may join an accent that its capital could not.
    return finished_identifier(utf8::composed(identifier));
}

} // namespace reprise
