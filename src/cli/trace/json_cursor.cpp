#include "cli/trace/json_cursor.hpp"

#include "core/internal.hpp"

#include <reprise/core/json.hpp>

#include <cctype>

namespace reprise::cli {

bool JsonCursor::take(char letter) {
    if (peek() != letter) return false;
    ++at_;
    return true;
}

void JsonCursor::skip_blanks() {
    while (peek() == ' ' || peek() == '\t' || peek() == '\r') ++at_;
}

void JsonCursor::expected(std::string_view what) const { fail("expected {} in column {}", what, at_ + 1); }

void JsonCursor::each_part(Visitor visit) {
    skip_blanks();
    read_parts(visit, 0);
    skip_blanks();
    if (at_ < text_.size()) expected("the end of the line");
}

void JsonCursor::read_parts(Visitor visit, int depth) {
    constexpr int max_depth = 200;
    if (depth > max_depth) fail("it is nested more than {} deep", max_depth);
    const bool named = take('{');
    if (!named && !take('[')) expected("{");
    const char closer = named ? '}' : ']';
    skip_blanks();
    if (take(closer)) return;
    do {
        skip_blanks();
        std::string_view name;
        if (named) {
            const std::size_t start = at_;
            read_text();
            name = text_.substr(start + 1, at_ - start - 2);
            skip_blanks();
            if (!take(':')) expected("a colon");
            skip_blanks();
        }
        visit(name, read_value(depth));
        skip_blanks();
    } while (take(','));
    if (!take(closer)) expected(named ? "a comma or }" : "a comma or ]");
}

std::string_view JsonCursor::read_value(int depth) {
    const std::size_t start = at_;
    const auto take_word = [this](std::string_view word) {
        if (!text_.substr(at_).starts_with(word)) expected("a value");
        at_ += word.size();
    };
    switch (peek()) {
    case '{':
    case '[': read_parts([](std::string_view, std::string_view) {}, depth + 1); break;
    case '"': read_text(); break;
    case 't': take_word("true"); break;
    case 'f': take_word("false"); break;
    case 'n': take_word("null"); break;
    default: read_number();
    }
    return text_.substr(start, at_ - start);
}

void JsonCursor::read_text() {
    if (!take('"')) expected("a name in quotes");
    while (!take('"')) {
        if (static_cast<unsigned char>(peek()) < ' ') expected("a closing quote");
        if (!take('\\')) {
            ++at_;
        } else if (take('u')) {
            for (int digit = 0; digit < 4; ++digit, ++at_) {
                if (!std::isxdigit(static_cast<unsigned char>(peek()))) expected("a hexadecimal digit");
            }
        } else {
            if (std::string_view{R"("\/bfnrt)"}.find(peek()) == std::string_view::npos) expected("an escape");
            ++at_;
        }
    }
}

void JsonCursor::read_number() {
    take('-');
    if (!take('0')) read_digits();
    if (take('.')) read_digits();
    if (!take('e') && !take('E')) return;
    if (!take('+')) take('-');
    read_digits();
}

void JsonCursor::read_digits() {
    const std::size_t start = at_;
    while (peek() >= '0' && peek() <= '9') ++at_;
    if (at_ == start) expected("a value");
}

void unquote(std::string_view json, std::string& text) {
    if (json.find('\\') == std::string_view::npos) {
        text = json.substr(1, json.size() - 2);
    } else {
        text = from_json<std::string>(json, "text in quotes");
    }
}

} // namespace reprise::cli
