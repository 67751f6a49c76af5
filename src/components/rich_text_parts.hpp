#pragma once

#include <reprise/components/rich_text.hpp>

#include <optional>
#include <string_view>

// A `RichText` is one string: its pattern, and then for each part a separator, the part's kind, its name, '=', the
// size of its payload, ':' and the payload. A string with no separator, as in a data file, is thus what `tr` makes of
// it. Saves hold this form.
namespace reprise::detail {

inline constexpr char rich_text_separator = '\x1f';

struct RichTextPart {
    enum class Kind : char {
        untranslated = '!', ///< made by `rich`
        context = '@',
        plural = '*', ///< the plural pattern; the name is the count
        text = '$',
        whole = '#',
        fraction = '.',
        image = '%',  ///< the id, in 16 hexadecimal digits
        nested = '&', ///< another `RichText`, in this form
    };

    Kind kind = Kind::text;
    std::string_view name{};
    std::string_view payload{};

    bool is_value() const { return kind != Kind::untranslated && kind != Kind::context && kind != Kind::plural; }
};

/// Reads that form, which may come from a damaged save: the parts end where one is malformed.
class RichTextParts {
public:
    explicit RichTextParts(std::string_view encoded);
    explicit RichTextParts(const RichText& text) : RichTextParts(Describe<RichText>::get_text(text)) {}

    std::string_view pattern() const { return pattern_; }
    std::optional<RichTextPart> next();
    /// The bytes of the parts that `next` has yet to give.
    std::string_view rest() const { return rest_; }

private:
    std::string_view pattern_;
    std::string_view rest_;
};

/// Whether it can be part of a value's name. Any letter beyond ASCII can.
constexpr bool is_name_character(char c) {
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80;
    return letter || (c >= '0' && c <= '9') || c == '_';
}

} // namespace reprise::detail
