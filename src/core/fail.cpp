#include "core/fail.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace reprise {
namespace {

bool same_letter(char a, char b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return lower(a) == lower(b);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    // The cost is quadratic, and a name's start is enough for a hint.
    constexpr std::size_t longest = 256;
    a = a.substr(0, longest);
    b = b.substr(0, longest);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (same_letter(letter, b[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

Error::Error(const std::string& message) : std::runtime_error(message) {}

std::string nearest_hint(std::string_view wanted, std::span<const std::string> known) {
    if (known.empty()) return {};
    const auto distance = [&](const std::string& name) { return edit_distance(wanted, name); };
    return fmt::format("; the nearest is \"{}\"", *std::ranges::min_element(known, {}, distance));
}

bool equal_ignoring_case(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, same_letter); }

} // namespace reprise
