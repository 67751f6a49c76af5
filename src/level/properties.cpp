#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "level/property_values.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace reprise {
namespace detail {

bool same_name(std::string_view a, std::string_view b) {
    const auto next_character = [](std::string_view& name) {
        name.remove_prefix(std::min(name.find_first_not_of(" _-"), name.size()));
        const std::string_view character = name.substr(0, 1);
        name.remove_prefix(character.size());
        return character;
    };
    while (!a.empty() || !b.empty())
        if (!equal_ignoring_case(next_character(a), next_character(b))) return false;
    return true;
}

std::string describe_value(const Property& property) {
    switch (property.kind) {
    case PropertyKind::none: break;
    case PropertyKind::boolean: return property.number != 0 ? "the bool true" : "the bool false";
    case PropertyKind::integer:
    case PropertyKind::real: return fmt::format("the number {}", property.number);
    case PropertyKind::text: return fmt::format("the text \"{}\"", property.text);
    case PropertyKind::color: return "a colour";
    case PropertyKind::file: return fmt::format("the file \"{}\"", property.text);
    case PropertyKind::object: return fmt::format("a reference to object {}", property.text);
    case PropertyKind::point: return "a point";
    case PropertyKind::group: return "a class";
    case PropertyKind::list: return "a list";
    }
    return "empty";
}

std::optional<double> number_of(const Property& property) {
    if (property.kind == PropertyKind::integer || property.kind == PropertyKind::real) return property.number;
    return property.kind == PropertyKind::text ? parse_number(property.text) : std::nullopt;
}

std::optional<bool> truth_of(const Property& property) {
    if (property.kind == PropertyKind::boolean) return property.number != 0;
    if (const std::optional<double> number = number_of(property); number == 0.0 || number == 1.0) return number == 1.0;
    if (property.kind != PropertyKind::text) return {};
    if (same_name(property.text, "true") || same_name(property.text, "yes")) return true;
    if (same_name(property.text, "false") || same_name(property.text, "no")) return false;
    return {};
}

std::optional<Color> color_of(const Property& property) {
    if (property.kind == PropertyKind::color) return property.color;
    return property.kind == PropertyKind::text ? parse_color(property.text) : std::nullopt;
}

std::optional<std::string_view> text_of(const Property& property) {
    const PropertyKind kind = property.kind;
    if (kind == PropertyKind::text || kind == PropertyKind::file || kind == PropertyKind::object) return property.text;
    return {};
}

Properties overlaid(const Properties& base, Properties top) {
    std::vector<Property>& all = top.all;
    all.insert(all.end(), base.all.begin(), base.all.end());
    std::ranges::stable_sort(all, {}, &Property::name);
    all.erase(std::ranges::unique(all, {}, &Property::name).begin(), all.end());
    return top;
}

} // namespace detail

namespace {

template <class T, class Convert>
T property_value(const Property* property, T fallback, std::string_view wanted, Convert convert) {
    if (!property || property->kind == PropertyKind::none) return fallback;
    if (const auto value = convert(*property)) return static_cast<T>(*value);
    if (property->kind == PropertyKind::text && property->text.empty()) return fallback;
    fail("property \"{}\" should be {}, but is {}", property->name, wanted, detail::describe_value(*property));
}

} // namespace

const Property* Properties::find(std::string_view name) const {
    for (const Property& property : all)
        if (property.name == name) return &property;
    for (const Property& property : all)
        if (detail::same_name(property.name, name)) return &property;
    return nullptr;
}

bool Properties::flag(std::string_view name, bool fallback) const {
    return property_value(find(name), fallback, "true or false", detail::truth_of);
}

int Properties::integer(std::string_view name, int fallback) const {
    return property_value(find(name), fallback, "a whole number", [](const Property& property) {
        const std::optional<double> value = detail::number_of(property);
        return value && *value == std::floor(*value) && *value >= INT_MIN && *value <= INT_MAX ? value : std::nullopt;
    });
}

float Properties::number(std::string_view name, float fallback) const {
    return property_value(find(name), fallback, "a number", detail::number_of);
}

std::string_view Properties::text(std::string_view name, std::string_view fallback) const {
    return property_value(find(name), fallback, "text", detail::text_of);
}

Color Properties::color(std::string_view name, Color fallback) const {
    return property_value(find(name), fallback, "a colour", detail::color_of);
}

} // namespace reprise
