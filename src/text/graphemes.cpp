#include "text/graphemes.hpp"

#include <reprise/text/graphemes.hpp>

#include "core/internal.hpp"

#include <algorithm>

namespace reprise {
namespace detail {

bool GraphemeBreaker::joins(GraphemeClass next) const {
    using enum GraphemeClass;
    const auto stands_alone = [](GraphemeClass kind) { return kind == cr || kind == lf || kind == control; };
    if (stands_alone(last_) || stands_alone(next)) return last_ == cr && next == lf;            // GB3 to GB5
    if (last_ == l && (next == l || next == v || next == lv || next == lvt)) return true;       // GB6
    if ((last_ == lv || last_ == v) && (next == v || next == t)) return true;                   // GB7
    if ((last_ == lvt || last_ == t) && next == t) return true;                                 // GB8
    if (next == extend || next == zwj || next == spacing_mark || last_ == prepend) return true; // GB9 to GB9b
    if (next == pictograph) return last_ == zwj && follows_pictograph_;                         // GB11
    return next == regional_indicator && has_half_flag_;                                        // GB12, GB13
}

bool GraphemeBreaker::starts_with(GraphemeClass next) {
    using enum GraphemeClass;
    const bool starts = !joins(next);
    follows_pictograph_ =
        next == pictograph || (follows_pictograph_ && last_ != zwj && (next == extend || next == zwj));
    has_half_flag_ = next == regional_indicator && !has_half_flag_;
    last_ = next;
    return starts;
}

} // namespace detail

int count_graphemes(std::string_view text) {
    detail::GraphemeBreaker breaker;
    int count = 0;
    while (!text.empty()) {
        const char32_t character = utf8::take_code_point(text).value_or(utf8::replacement_character);
        const bool starts = breaker.starts_with(detail::break_properties_of(character).grapheme);
        count += starts && !detail::is_isolate_control(character);
    }
    return count;
}

std::size_t next_grapheme(std::string_view text, std::size_t offset) {
    detail::GraphemeBreaker breaker;
    for (std::string_view rest = text.substr(std::min(offset, text.size())); !rest.empty();) {
        const std::size_t at = text.size() - rest.size();
        const char32_t character = utf8::take_code_point(rest).value_or(utf8::replacement_character);
        if (breaker.starts_with(detail::break_properties_of(character).grapheme) && at > offset) return at;
    }
    return text.size();
}

std::size_t previous_grapheme(std::string_view text, std::size_t offset) {
    offset = std::min(offset, text.size());
    if (offset == 0) return 0;

    // Go back to a place where a grapheme starts whatever came before, and read forwards from there.
    const auto class_at = [&](std::size_t at) {
        std::string_view rest = text.substr(at);
        return detail::break_properties_of(utf8::take_code_point(rest).value_or(utf8::replacement_character)).grapheme;
    };
    const auto code_point_before = [&](std::size_t at) {
        do --at;
        while (at > 0 && !utf8::starts_code_point(text[at]));
        return at;
    };
    std::size_t start = code_point_before(offset);
    while (start > 0) {
        using enum detail::GraphemeClass;
        const std::size_t before = code_point_before(start);
        const detail::GraphemeClass kind = class_at(start), last = class_at(before);
        const bool is_base = kind == other || kind == lv || kind == lvt || kind == pictograph || kind == control;
        if (is_base && last != prepend && last != zwj && last != l) break;
        start = before;
    }
    for (std::size_t next = next_grapheme(text, start); next < offset; next = next_grapheme(text, next)) start = next;
    return start;
}

} // namespace reprise
