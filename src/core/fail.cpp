#include "core/fail.hpp"

#include <algorithm>
#include <numeric>

namespace reprise {
namespace {

bool same_character(char a, char b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return lower(a) == lower(b);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    // The cost is quadratic, and a name's start is enough for a hint.
    constexpr std::size_t longest = 256;
    a = a.substr(0, longest);
    b = b.substr(0, longest);
    std::vector<std::size_t> row(b.size() + 1), above = row, two_above = row;
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j < row.size(); ++j) {
            row[j] =
                std::min({above[j - 1] + (same_character(a[i - 1], b[j - 1]) ? 0 : 1), above[j] + 1, row[j - 1] + 1});
            // Two swapped characters count as one edit.
            if (i > 1 && j > 1 && same_character(a[i - 1], b[j - 2]) && same_character(a[i - 2], b[j - 1])) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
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

bool equal_ignoring_case(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, same_character); }

} // namespace reprise
