#include "sim/script_words.hpp"

#include "core/internal.hpp"

#include <reprise/core/json.hpp>

#include <charconv>
#include <cmath>
#include <utility>

namespace reprise::detail {
namespace {

constexpr std::string_view script_blanks = " \t";

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(script_blanks), text.size()));
    return text.substr(0, text.find_last_not_of(script_blanks) + 1);
}

/// The start of `text`, up to the first of `stops` that is not in quotes.
std::string_view up_to_unquoted(std::string_view text, std::string_view stops) {
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') {
            quoted = !quoted;
        } else if (quoted && text[i] == '\\') {
            ++i;
        } else if (!quoted && stops.find(text[i]) != std::string_view::npos) {
            return text.substr(0, i);
        }
    }
    return text;
}

std::string unquoted(std::string_view text) {
    return text.starts_with('"') ? from_json<std::string>(text, "text in quotes") : std::string{text};
}

template <class Number>
bool read_all_of(std::string_view text, Number& number) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    return fault == std::errc{} && end == text.data() + text.size();
}

} // namespace

ScriptWords::ScriptWords(std::string_view line) : rest_(without_blanks(up_to_unquoted(line, "#"))) {}

std::string_view ScriptWords::peek() const { return up_to_unquoted(rest_, script_blanks); }

std::string_view ScriptWords::next(std::string_view what) {
    if (done()) fail("expected {}, but the line ends", what);
    const std::string_view found = peek();
    rest_ = without_blanks(rest_.substr(found.size()));
    return found;
}

bool ScriptWords::take(std::string_view keyword) {
    if (!equal_ignoring_case(peek(), keyword)) return false;
    next(keyword);
    return true;
}

std::string ScriptWords::word(std::string_view what) { return unquoted(next(what)); }

std::uint64_t ScriptWords::whole_number(std::string_view what, std::uint64_t most) {
    const std::string_view text = next(what);
    std::uint64_t value = 0;
    if (!read_all_of(text, value) || value > most) {
        fail("expected {} (a whole number from 0 to {}), found \"{:.60}\"", what, most, text);
    }
    return value;
}

float ScriptWords::number(std::string_view what) {
    const std::string_view text = next(what);
    float value = 0;
    if (!read_all_of(text, value) || !std::isfinite(value)) {
        fail("expected {} (a number such as -0.5), found \"{:.60}\"", what, text);
    }
    return value;
}

std::string ScriptWords::rest() {
    if (rest_.starts_with('"')) return word("text");
    return std::string{std::exchange(rest_, {})};
}

void ScriptWords::expect_done() const {
    if (!done()) fail("unexpected \"{:.60}\" at the end of the line; a comment starts with #", rest_);
}

} // namespace reprise::detail
