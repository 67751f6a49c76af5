#include "sprite/sheet_builder.hpp"

#include "assets/internal.hpp"

#include <algorithm>
#include <charconv>

namespace reprise::detail {

std::string_view frame_stem(std::string_view name) {
    const std::string_view stem = without_extension(name);
    if (stem.empty() || stem.size() + 1 >= name.size()) return name;
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    return std::ranges::all_of(name.substr(stem.size() + 1), is_letter) ? stem : name;
}

std::array<std::string_view, 3> short_frame_names(std::string_view name) {
    return {frame_stem(name), file_name_of(name), file_name_of(frame_stem(name))};
}

NumberedName split_frame_number(std::string_view stem) {
    const std::string_view text = stem.substr(0, stem.size() - (stem.ends_with(')') ? 1 : 0));
    const std::size_t first_digit = text.find_last_not_of("0123456789") + 1;
    int number = 0;
    if (std::from_chars(text.data() + first_digit, text.data() + text.size(), number).ec != std::errc{}) return {stem};
    const std::string_view base = text.substr(0, first_digit);
    return {base.substr(0, base.find_last_not_of(" _-./:#(") + 1), number};
}

} // namespace reprise::detail
