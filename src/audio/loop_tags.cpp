#include "audio/loop_tags.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// The frames that a tag's value stands for, not yet rounded.
double frames_in_tag(std::string_view name, std::string_view value, int rate) {
    const bool is_well_formed =
        value.find_first_not_of("0123456789:.") == std::string_view::npos &&
        value.find_first_of(":.", std::min(value.find('.'), value.size()) + 1) == std::string_view::npos;
    if (!is_well_formed) fail("{} is \"{}\", which is neither a count of samples nor a time like 1:02.5", name, value);
    double before_field = 0;
    double field = 0;
    double decimal_place = 0;
    for (const char symbol : value) {
        if (symbol == ':') {
            before_field = (before_field + field) * 60;
            field = 0;
        } else if (symbol == '.') {
            decimal_place = 1;
        } else if (decimal_place > 0) {
            decimal_place /= 10;
            field += (symbol - '0') * decimal_place;
        } else {
            field = field * 10 + (symbol - '0');
        }
    }
    const bool is_time = value.find_first_of(":.") != std::string_view::npos;
    return is_time ? (before_field + field) * rate : field;
}

} // namespace

void LoopTags::add(std::string_view name, std::string_view value) {
    std::string plain(name);
    std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' '; });
    constexpr std::string_view spaces = " \t\r\n";
    value.remove_prefix(std::min(value.find_first_not_of(spaces), value.size()));
    value = value.substr(0, value.find_last_not_of(spaces) + 1);
    if (equal_ignoring_case(plain, "LOOPSTART")) start = value;
    if (equal_ignoring_case(plain, "LOOPEND")) end = value;
    if (equal_ignoring_case(plain, "LOOPLENGTH")) length = value;
}

void LoopTags::add(std::string_view comment) {
    const std::size_t equals = comment.find('=');
    if (equals != std::string_view::npos) add(comment.substr(0, equals), comment.substr(equals + 1));
}

LoopPoints LoopTags::points(int rate, std::uint64_t frames) const {
    const double from = frames_in_tag("LOOPSTART", start, rate);
    const double span = frames_in_tag("LOOPLENGTH", length, rate);
    const double first = std::round(from);
    const double last = std::round(span > 0 ? from + span : frames_in_tag("LOOPEND", end, rate));
    const auto total = static_cast<double>(frames);
    if (first >= total) fail("the loop starts at sample {}, but the sound has only {}", first, frames);
    // Tools write an end of 0 for "to the end", and an encoder may have cut the last few samples.
    if (last == 0 || last >= total) return {static_cast<std::uint64_t>(first), 0};
    if (last <= first) fail("the loop ends at sample {}, which is not after its start at {}", last, first);
    return {static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(last)};
}

} // namespace reprise
