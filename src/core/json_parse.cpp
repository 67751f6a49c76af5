#include "core/json_parse.hpp"

#include "core/fail.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace reprise::detail {
namespace {

constexpr bool ignore_comments = true;

/// Finds what the parser would let through in silence, or report in its own words.
class JsonChecker final : public nlohmann::json::json_sax_t {
public:
    JsonChecker(std::string_view text, std::string_view origin, std::size_t max_depth)
        : text_(text), origin_(origin), max_depth_(max_depth) {}

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool start_object(std::size_t) override { return open(); }
    bool start_array(std::size_t) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        if (!keys_.back().insert(name).second) fail("{}: the key \"{}\" stands twice in one object", origin_, name);
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& error) override {
        const std::string_view read = text_.substr(0, position > 0 ? position - 1 : 0);
        const std::size_t column = read.size() - (read.rfind('\n') + 1) + 1;
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        fail("{}:{}:{}: not valid JSON: {}", origin_, std::ranges::count(read, '\n') + 1, column, cause.substr(0, 200));
    }

private:
    bool open() {
        if (keys_.size() == max_depth_) fail("{}: nested more than {} deep", origin_, max_depth_);
        keys_.emplace_back();
        return true;
    }

    bool close() {
        keys_.pop_back();
        return true;
    }

    std::string_view text_, origin_;
    std::size_t max_depth_;
    std::vector<std::set<std::string>> keys_;
};

/// The position of the last character of the string or comment that starts at `start`, or else `start`.
std::size_t end_of_json_token(std::string_view json, std::size_t start) {
    if (json[start] == '"') {
        std::size_t at = start + 1;
        while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
        return at;
    }
    if (json.substr(start, 2) == "//") return std::min(json.find_first_of("\r\n", start), json.size());
    if (json.substr(start, 2) == "/*") return std::min(json.find("*/", start + 2), json.size()) + 1;
    return start;
}

void check_strict_json(std::string_view text, std::string_view origin, std::size_t max_depth) {
    if (has_too_many_values(text)) fail("{}: the file holds more than the limit of {} values", origin, max_file_values);
    JsonChecker checker{text, origin, max_depth};
    nlohmann::json::sax_parse(text, &checker, nlohmann::json::input_format_t::json, true, ignore_comments);
}

} // namespace

StrictCommas::StrictCommas(std::string_view json) : given_(json) {
    constexpr std::size_t none = std::string_view::npos;
    std::size_t comma = none;
    // A comma that follows no value, as in "[,]", stays an error.
    bool after_value = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char character = json[at];
        if (character == '"' || character == '/') at = end_of_json_token(json, at);
        if (character == '/' || character == ' ' || character == '\t' || character == '\r' || character == '\n')
            continue;
        if ((character == ']' || character == '}') && comma != none) {
            if (changed_.empty()) changed_ = json;
            changed_[comma] = ' ';
        }
        comma = character == ',' && after_value ? at : none;
        after_value = character != ',' && character != ':' && character != '[' && character != '{';
    }
}

bool has_too_many_values(std::string_view json) {
    if (json.size() <= max_file_values) return false;
    std::size_t count = 0;
    for (const char character : json) {
        count += (character == ',') | (character == '[') | (character == '{');
        if (count > max_file_values) return true;
    }
    return false;
}

void check_json(std::string_view text, std::string_view origin) {
    check_strict_json(StrictCommas(text).text(), origin, max_json_depth);
}

nlohmann::json parse_json(std::string_view text, std::string_view origin, std::size_t max_depth) {
    const StrictCommas json(text);
    check_strict_json(json.text(), origin, max_depth);
    return nlohmann::json::parse(json.text(), nullptr, true, ignore_comments);
}

} // namespace reprise::detail
