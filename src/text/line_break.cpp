#include "text/line_break.hpp"

namespace reprise::detail {
namespace {

bool is_combining(LineClass kind) { return kind == LineClass::cm || kind == LineClass::zwj; }

bool starts_with_digit(std::u32string_view text) {
    for (const char32_t character : text) {
        const LineClass kind = break_properties_of(character).line;
        if (!is_combining(kind)) return kind == LineClass::nu;
    }
    return false;
}

} // namespace

bool LineBreaker::is_within_number(LineClass next, std::u32string_view rest) const {
    using enum LineClass;
    if (next == nu && is_any_of(last_, {pr, po, hy})) return true;
    if (is_any_of(last_, {pr, po}) && is_any_of(next, {op, op_wide})) return starts_with_digit(rest);
    return (number_ == Number::open && next == nu) || (number_ != Number::none && is_any_of(next, {pr, po}));
}

bool LineBreaker::is_within_word(LineClass next) const {
    using enum LineClass;
    const auto pair = [&](LineClassSet left, LineClassSet right) {
        return is_any_of(last_, left) && is_any_of(next, right);
    };
    return pair({al, hl}, {al, hl, nu, pr, po}) || pair({nu, pr, po, is}, {al, hl}) ||         // LB23, LB24, LB28, LB29
           pair({pr}, {id, eb, em}) || pair({id, eb, em}, {po}) ||                             // LB23a
           pair({jl}, {jl, jv, h2, h3}) || pair({jv, h2}, {jv, jt}) || pair({jt, h3}, {jt}) || // LB26
           pair({jl, jv, jt, h2, h3}, {po}) || pair({pr}, {jl, jv, jt, h2, h3}) ||             // LB27
           pair({al, hl, nu}, {op}) || pair({cp}, {al, hl, nu}) ||                             // LB30
           (next == ri && has_half_flag_) || pair({eb}, {em});                                 // LB30a, LB30b
}

bool LineBreaker::allows_break(LineClass next, std::u32string_view rest) const {
    using enum LineClass;
    if (ends_line(last_)) return !is_at_start_ && !(last_ == cr && next == lf); // LB2 to LB5
    if (ends_line(next) || next == sp || next == zw) return false;              // LB6, LB7
    if (before_spaces_ == zw) return true;                                      // LB8
    if (follows_joiner_) return false;                                          // LB8a
    if (next == wj || last_ == wj || last_ == gl) return false;                 // LB11, LB12
    if (next == gl && !is_any_of(last_, {sp, ba, hy})) return false;            // LB12a
    if (is_any_of(next, {cl, cp, ex, is, sy})) return false;                    // LB13
    if (is_any_of(before_spaces_, {op, op_wide})) return false;                 // LB14
    if (before_spaces_ == qu && is_any_of(next, {op, op_wide})) return false;   // LB15
    if (is_any_of(before_spaces_, {cl, cp}) && next == ns) return false;        // LB16
    if (before_spaces_ == b2 && next == b2) return false;                       // LB17
    if (last_ == sp) return true;                                               // LB18
    if (next == qu || last_ == qu) return false;                                // LB19
    if (next == cb || last_ == cb) return true;                                 // LB20
    if (is_any_of(next, {ba, hy, ns, in}) || last_ == bb) return false;         // LB21, LB22
    if (follows_hebrew_dash_ || (last_ == sy && next == hl)) return false;      // LB21a, LB21b
    return !is_within_word(next) && !is_within_number(next, rest);              // LB23 to LB31
}

bool LineBreaker::breaks_before(LineClass next, std::u32string_view rest) {
    using enum LineClass;
    const bool is_joiner = next == zwj;
    if (is_combining(next)) {
        // LB9 and LB10: a mark takes the class of its base, or is a letter if it has none.
        if (!ends_line(last_) && last_ != sp && last_ != zw) {
            follows_joiner_ = is_joiner;
            return false;
        }
        next = al;
    }
    const bool breaks = allows_break(next, rest);

    if (next == nu || (number_ == Number::open && is_any_of(next, {sy, is})))
        number_ = Number::open;
    else
        number_ = number_ == Number::open && is_any_of(next, {cl, cp}) ? Number::closed : Number::none;
    is_at_start_ = false;
    follows_joiner_ = is_joiner;
    follows_hebrew_dash_ = last_ == hl && is_any_of(next, {hy, ba});
    has_half_flag_ = next == ri && !has_half_flag_;
    if (next != sp) before_spaces_ = next;
    last_ = next;
    return breaks;
}

} // namespace reprise::detail
