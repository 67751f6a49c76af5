#include "core/json_parse.hpp"

#include "core/fail.hpp"
#include "core/utf8.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace reprise::detail {
namespace {

bool is_json_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

/// The position of the last character of the string or comment that starts at `start`, or else `start`.
std::size_t end_of_string_or_comment(std::string_view json, std::size_t start) {
    if (json[start] == '"') {
        std::size_t at = start + 1;
        while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
        return at;
    }
    if (json.substr(start, 2) == "//") return std::min(json.find_first_of("\r\n", start), json.size());
    if (json.substr(start, 2) == "/*") return std::min(json.find("*/", start + 2), json.size()) + 1;
    return start;
}

/// `json` with a space for each comma after the last item of an array or an object, so that all else keeps its place.
/// Only text that has such a comma is copied, into `copy`.
std::string_view without_trailing_commas(std::string_view json, std::string& copy) {
    constexpr std::size_t none = std::string_view::npos;
    std::size_t comma = none;
    // A comma that follows no value, as in "[,]", stays an error.
    bool after_value = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        if (c == '"' || c == '/') at = end_of_string_or_comment(json, at);
        if (c == '/' || is_json_space(c)) continue;
        if ((c == ']' || c == '}') && comma != none) {
            if (copy.empty()) copy = json;
            copy[comma] = ' ';
        }
        comma = c == ',' && after_value ? at : none;
        after_value = c != ',' && c != ':' && c != '[' && c != '{';
    }
    return copy.empty() ? json : copy;
}

/// An iterator over text that also writes down how far it has come, which the parser does not tell.
struct ReportingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const { return *at; }
    bool operator==(const ReportingIterator& other) const { return at == other.at; }
    ReportingIterator& operator++() {
        *reached = ++at;
        return *this;
    }

    const char* at;
    const char** reached;
};

/// Turns the parser's SAX calls into `JsonToken`s.
class JsonScanner {
public:
    JsonScanner(std::string_view text, const JsonOptions& options, FunctionRef<void(const JsonToken&)> visit)
        : text_(text), options_(options), visit_(visit), reached_(text.data()),
          token_end_(text.size() - utf8::without_bom(text).size()) {}

    void scan() {
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `last` is the end
        const ReportingIterator first{text_.data(), &reached_}, last{text_.data() + text_.size(), &reached_};
        constexpr bool to_the_end = true;
        const bool ignore_comments = !options_.strict;
        nlohmann::json::sax_parse(first, last, this, nlohmann::json::input_format_t::json, to_the_end, ignore_comments);
    }

    bool null() { return emit({.type = JsonToken::null}); }
    bool boolean(bool value) { return emit({.type = JsonToken::boolean, .number = value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return emit_number(JsonToken::integer, static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return emit_number(JsonToken::integer, static_cast<double>(value)); }
    bool number_float(double value, const std::string&) { return emit_number(JsonToken::real, value); }
    bool string(std::string& text) { return emit({.type = JsonToken::string, .text = text}); }
    bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_array(std::size_t) { return open(JsonToken::start_array); }
    bool start_object(std::size_t) { return open(JsonToken::start_object); }
    bool end_array() { return close(JsonToken::end_array); }
    bool end_object() { return close(JsonToken::end_object); }

    bool key(std::string& name) {
        key_ = name;
        token_end_ = position();
        return true;
    }

    bool parse_error(std::size_t read, const std::string&, const nlohmann::json::exception& error) {
        constexpr std::size_t most_shown = 200;
        std::string_view cause = error.what();
        // The library's own name and position for the error come first.
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        fail_at(read > 0 ? read - 1 : 0, fmt::format("not valid JSON: {}", cause.substr(0, most_shown)));
    }

private:
    std::size_t position() const { return static_cast<std::size_t>(reached_ - text_.data()); }

    /// Skips the spaces, punctuation and comments after the last token.
    std::size_t next_token_start() const {
        for (std::size_t at = token_end_; at < position(); ++at) {
            const char c = text_[at];
            if (c == '/') at = end_of_string_or_comment(text_, at);
            if (c != '/' && c != ',' && c != ':' && !is_json_space(c)) return at;
        }
        return token_end_;
    }

    /// `overread` is how many characters the parser has taken past the token.
    bool emit(JsonToken token, std::size_t overread = 0) {
        const std::size_t start = next_token_start();
        token_end_ = position() - overread;
        token.depth = depth_;
        token.key = key_;
        token.offset = start;
        token.size = token_end_ - start;
        visit_(token);
        key_.clear();
        return true;
    }

    /// Only the character after a number tells that it has ended.
    bool emit_number(JsonToken::Type type, double value) {
        const char last = reached_[-1];
        return emit({.type = type, .number = value}, last >= '0' && last <= '9' ? 0 : 1);
    }

    bool open(JsonToken::Type type) {
        if (depth_ == options_.max_depth) fail_at(position() - 1, fmt::format("nested more than {} deep", depth_));
        emit({.type = type});
        ++depth_;
        return true;
    }

    bool close(JsonToken::Type type) {
        --depth_;
        return emit({.type = type});
    }

    [[noreturn]] void fail_at(std::size_t offset, std::string_view message) const {
        const std::string_view before = utf8::without_bom(text_.substr(0, offset));
        const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
        if (options_.origin.empty()) fail("column {}: {}", column, message);
        fail("{}:{}:{}: {}", options_.origin, std::ranges::count(before, '\n') + 1, column, message);
    }

    std::string_view text_;
    const JsonOptions& options_;
    FunctionRef<void(const JsonToken&)> visit_;
    const char* reached_;
    std::size_t token_end_;
    std::size_t depth_ = 0;
    std::string key_;
};

} // namespace

bool has_too_many_values(std::string_view json) {
    if (json.size() <= max_file_values) return false;
    std::size_t count = 0;
    for (const char c : json) {
        count += (c == ',') | (c == '[') | (c == '{');
        if (count > max_file_values) return true;
    }
    return false;
}

void scan_json(std::string_view text, const JsonOptions& options, FunctionRef<void(const JsonToken&)> visit) {
    if (has_too_many_values(text))
        fail("{}: the file holds more than the limit of {} values", options.origin, max_file_values);
    std::string copy;
    JsonScanner{options.strict ? text : without_trailing_commas(text, copy), options, visit}.scan();
}

void check_json(std::string_view text, std::string_view origin, std::size_t max_depth) {
    // For each open object, its keys so far. An array has nothing.
    std::vector<std::optional<std::set<std::string>>> open;
    scan_json(text, {origin, max_depth}, [&](const JsonToken& token) {
        if (token.is_end()) return open.pop_back();
        if (!open.empty() && open.back() && !open.back()->emplace(token.key).second)
            fail("{}: the key \"{}\" appears twice in one object", origin, token.key);
        if (token.type == JsonToken::start_array) open.emplace_back();
        if (token.type == JsonToken::start_object) open.emplace_back(std::in_place);
    });
}

nlohmann::json parse_json(std::string_view text, std::string_view origin, std::size_t max_depth) {
    check_json(text, origin, max_depth);
    constexpr bool may_throw = true, ignore_comments = true;
    std::string copy;
    return nlohmann::json::parse(without_trailing_commas(text, copy), nullptr, may_throw, ignore_comments);
}

} // namespace reprise::detail
