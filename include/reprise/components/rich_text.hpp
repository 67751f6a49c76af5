#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/describe.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace reprise {

/// Text with markup, `{name}` places and the values for them. `rich` and `tr` make one:
///
///     rp::tr("[wave]Hello[/wave], {who}!").with("who", name)
///
/// It is translated when it is laid out or drawn, so state may hold it and never holds a translation. A value is never
/// read as markup or as a pattern. `{{` is a literal `{`, and a place with no value shows as it is written.
///
/// In a data file or a level's properties, a field of this type is a string, which is read as `tr` takes it.
class RichText {
public:
    /// A text whose pattern and values take fewer bytes than this, with about six more for each value, allocates
    /// nothing.
    static constexpr std::size_t inline_size = 159;

    /// Gives `{name}` a value, in place of any that it had. A name has letters, digits and underscores; any other is an
    /// `Error`.
    RichText& with(std::string_view name, std::string_view text);
    /// The same for a text that has markup or a translation of its own, such as an item's name.
    RichText& with(std::string_view name, const RichText& text);
    /// The same for a picture, which is drawn in the line.
    RichText& with(std::string_view name, Image image);
    /// The same for a number. A fraction shows two decimals at most.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    RichText& with(std::string_view name, Number number) {
        static_assert(!std::is_same_v<Number, bool>, "reprise: a bool has no text; choose between two with tr()");
        if constexpr (std::is_same_v<Number, char>) {
            return with(name, std::string_view{&number, 1});
        } else if constexpr (std::is_floating_point_v<Number>) {
            return with_fraction(name, static_cast<double>(number), -1);
        } else if constexpr (std::is_signed_v<Number>) {
            return with_whole(name, static_cast<long long>(number));
        } else {
            return with_whole(name, static_cast<unsigned long long>(number));
        }
    }
    /// The same for a number with exactly so many decimals, from 0 to 9.
    RichText& with(std::string_view name, double number, int decimals);

    /// Whether the pattern has no characters.
    bool empty() const { return pattern().empty(); }
    /// The pattern as it was written: untranslated, and the singular of a plural. It is the same in every language.
    std::string_view pattern() const;

    /// Compares patterns and values, whatever the language.
    friend bool operator==(const RichText& a, const RichText& b) { return a.encoded() == b.encoded(); }

private:
    friend struct Describe<RichText>;
    friend RichText rich(std::string_view pattern);
    friend RichText tr(std::string_view pattern, std::string_view context);
    friend RichText tr(std::string_view one, std::string_view many, long long count, std::string_view context);

    RichText& with_whole(std::string_view name, long long number);
    RichText& with_whole(std::string_view name, unsigned long long number);
    RichText& with_fraction(std::string_view name, double number, int decimals);
    RichText& put(char kind, std::string_view name, std::string_view payload);
    void append(std::string_view bytes);
    void assign(std::string_view bytes);
    std::string_view encoded() const { return long_.empty() ? std::string_view{short_, short_size_} : long_; }

    // All of it is one string, which is in one of these. See src/components/rich_text_parts.hpp.
    std::string long_{};
    char short_[inline_size]{};
    std::uint8_t short_size_ = 0;
};

/// Rich text that is never translated.
RichText rich(std::string_view pattern);

/// Rich text that is shown in the player's language, if a catalog has it. `reprise extract` finds each call with a
/// literal. A `context` tells apart texts that are spelt alike: `tr("Open", "door")` and `tr("Open", "file")`.
RichText tr(std::string_view pattern, std::string_view context = {});

/// The same with a plural, which the language's own rule picks by `count`. That is also the value of `{n}`:
/// `tr("{n} coin", "{n} coins", coins)`.
RichText tr(std::string_view one, std::string_view many, long long count, std::string_view context = {});

/// It is hashed, saved and traced as one string, which begins with its pattern.
template <>
struct Describe<RichText> {
    static std::string_view get_text(const RichText& text) { return text.encoded(); }
    static void set_text(RichText& text, std::string_view encoded) { text.assign(encoded); }
};

} // namespace reprise
