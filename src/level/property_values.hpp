#pragma once

#include <reprise/level/properties.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace reprise::detail {

/// Whether two names are the same but for case, spaces, `_` and `-`: editors and C++ spell them differently.
bool same_name(std::string_view a, std::string_view b);

/// A property's value as a message shows it: `the text "abc"`.
std::string describe_value(const Property& property);

/// A property's value as one type, if it can be that. Text is read too, for Tiled's default type is text.
std::optional<bool> truth_of(const Property& property);
std::optional<double> number_of(const Property& property);
std::optional<Color> color_of(const Property& property);
std::optional<std::string_view> text_of(const Property& property);

/// `base` with `top` over it, sorted by name.
Properties overlaid(const Properties& base, Properties top);

} // namespace reprise::detail
