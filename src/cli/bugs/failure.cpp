#include "cli/bugs/test_runner.hpp"

#include <cctype>

namespace reprise::cli {
namespace {

/// The last line that holds `mark`, from there on; empty if there is none.
std::string last_line_from(const std::string& output, std::string_view mark) {
    const std::size_t start = output.rfind(mark);
    return start == std::string::npos ? "" : output.substr(start, output.find('\n', start) - start);
}

/// `text` less its numbers, but for a line number after a file's name.
std::string without_numbers(const std::string& text) {
    const auto is_letter = [](char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; };
    std::string kept;
    for (std::size_t i = 0; i < text.size();) {
        const std::size_t start = i;
        const bool is_line_number = i >= 2 && text[i - 1] == ':' && is_letter(text[i - 2]);
        if (text.compare(i, 2, "0x") == 0) {
            i = text.find_first_not_of("0123456789abcdef", i + 2);
        } else {
            i = text.find_first_not_of("0123456789.-", i);
        }
        if (i == start) {
            kept += text[i++];
        } else if (is_line_number) {
            kept += text.substr(start, i - start);
        }
    }
    return kept;
}

} // namespace

Failure failure_of(const ProcessEnding& ending, const std::string& output) {
    // What a sanitizer, `assert` or `std::terminate` says tells one crash from another.
    for (const std::string_view mark : {"SUMMARY: ", "runtime error: ", "Assertion ", "terminate called"}) {
        const std::string said = last_line_from(output, mark);
        if (!said.empty()) return {"crash: " + said, without_numbers(said)};
    }
    const std::string error = last_line_from(output, "error: ");
    if (ending.signal != 0 || error.empty()) return {"crash: " + ending.text(), ending.text()};
    if (const std::size_t claim = error.find("the invariant \""); claim != std::string::npos) {
        return {error.substr(error.find(' ') + 1), error.substr(claim, error.rfind(" is broken") - claim)};
    }
    return {error, without_numbers(error)};
}

} // namespace reprise::cli
