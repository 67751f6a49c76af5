#pragma once

#include "text/unicode.hpp"

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace reprise::detail {

struct LineClassSet {
    consteval LineClassSet(std::initializer_list<LineClass> kinds) {
        for (const LineClass kind : kinds) bits |= std::uint64_t{1} << static_cast<int>(kind);
    }

    std::uint64_t bits = 0;
};

constexpr bool is_any_of(LineClass kind, LineClassSet kinds) { return (kinds.bits >> static_cast<int>(kind) & 1) != 0; }

constexpr bool ends_line(LineClass kind) {
    return is_any_of(kind, {LineClass::bk, LineClass::cr, LineClass::lf, LineClass::nl});
}

/// Finds the break opportunities of UAX #14 for Unicode 15.0, one character at a time. Numbers follow example 7 of its
/// section 8.2, as Unicode's own test cases do.
class LineBreaker {
public:
    /// Whether a line may, or must, break before the next character. `rest` is what follows that.
    bool breaks_before(LineClass next, std::u32string_view rest);
    /// The class of the last character that was not a combining mark.
    LineClass last() const { return last_; }

private:
    enum class Number : std::uint8_t { none, open, closed };

    bool allows_break(LineClass next, std::u32string_view rest) const;
    bool is_within_word(LineClass next) const;
    bool is_within_number(LineClass next, std::u32string_view rest) const;

    bool is_at_start_ = true;
    LineClass last_ = LineClass::lf;
    LineClass before_spaces_ = LineClass::lf;
    Number number_ = Number::none;
    bool follows_joiner_ = false;
    bool follows_hebrew_dash_ = false;
    bool has_half_flag_ = false;
};

} // namespace reprise::detail
