#include "catalog/language_tag.hpp"

#include "core/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

bool is_tag_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_tag_digit(char c) { return c >= '0' && c <= '9'; }

/// Systems still give the codes that some languages used to have.
std::string_view modern_code(std::string_view language) {
    constexpr std::pair<std::string_view, std::string_view> renamed[] = {
        {"no", "nb"}, {"iw", "he"}, {"in", "id"}, {"tl", "fil"}};
    for (const auto& [old, modern] : renamed) {
        if (equal_ignoring_case(language, old)) return modern;
    }
    return language;
}

/// The first `capitals` letters become upper case, and the rest lower case.
void append_subtag(std::string& tag, std::string_view part, std::size_t capitals) {
    if (!part.empty() && !tag.empty()) tag += '-';
    for (std::size_t i = 0; i < part.size(); ++i) {
        const int lower = part[i] | 0x20;
        tag += is_tag_letter(part[i]) ? static_cast<char>(i < capitals ? lower - 0x20 : lower) : part[i];
    }
}

/// The script that the tag names, or else the one that it implies if its language has several.
std::string_view script_of(const LanguageTag& tag) {
    if (!tag.script.empty()) return tag.script;
    if (equal_ignoring_case(tag.language, "sr")) return "Cyrl";
    if (!equal_ignoring_case(tag.language, "zh")) return {};
    return is_listed(tag.region, "TW HK MO") ? "Hant" : "Hans";
}

} // namespace

bool is_listed(std::string_view word, std::string_view list) {
    while (!list.empty()) {
        const std::string_view one = list.substr(0, list.find(' '));
        if (equal_ignoring_case(one, word)) return true;
        list.remove_prefix(std::min(one.size() + 1, list.size()));
    }
    return false;
}

char decimal_point_of(std::string_view tag) {
    constexpr std::string_view with_comma = "af az be bg bs ca cs da de el eo es et eu fi fr gl hr hu hy id is it ka "
                                            "kk lt lv mk nb nl nn pl pt ro ru sk sl sq sr sv tr uk uz vi";
    const auto parts = LanguageTag::parse(tag);
    if (!parts || !is_listed(modern_code(parts->language), with_comma)) return '.';
    const bool has_point = (is_listed(parts->language, "de it") && is_listed(parts->region, "CH LI")) ||
                           (is_listed(parts->language, "es") && is_listed(parts->region, "419 MX US"));
    return has_point ? '.' : ',';
}

std::optional<LanguageTag> LanguageTag::parse(std::string_view text) {
    LanguageTag tag;
    if (const std::size_t at = text.find('@'); at != std::string_view::npos) {
        const std::string_view modifier = text.substr(at + 1);
        if (modifier == "latin") tag.script = "Latn";
        if (modifier == "cyrillic") tag.script = "Cyrl";
        if (modifier == "valencia") tag.variant = modifier;
    }
    text = text.substr(0, text.find_first_of(".@"));

    for (bool more = true; more;) {
        const std::string_view part = text.substr(0, text.find_first_of("-_"));
        more = part.size() < text.size();
        text.remove_prefix(part.size() + (more ? 1 : 0));
        const bool letters = std::ranges::all_of(part, is_tag_letter), digits = std::ranges::all_of(part, is_tag_digit);
        const bool is_region = (letters && part.size() == 2) || (digits && part.size() == 3);
        if (tag.language.empty()) {
            if (!letters || part.size() < 2 || part.size() > 3) return std::nullopt;
            tag.language = part;
        } else if (letters && part.size() == 4 && tag.script.empty() && tag.region.empty()) {
            tag.script = part;
        } else if (is_region && tag.region.empty()) {
            tag.region = part;
        } else if ((letters || digits) && part.size() >= 4 && part.size() <= 8 && tag.variant.empty()) {
            tag.variant = part;
        } else if (part.size() == 1 && more) {
            break; // An extension, such as "-u-nu-latn", names no other language.
        } else {
            return std::nullopt;
        }
    }
    return tag;
}

std::string LanguageTag::spelling() const {
    std::string tag;
    append_subtag(tag, language, 0);
    append_subtag(tag, script, 1);
    append_subtag(tag, region, 2);
    append_subtag(tag, variant, 0);
    return tag;
}

LanguageFit language_fit(std::string_view wanted, std::string_view offered) {
    const auto want = LanguageTag::parse(wanted), offer = LanguageTag::parse(offered);
    if (!want || !offer || !equal_ignoring_case(modern_code(want->language), modern_code(offer->language)))
        return LanguageFit::none;
    const std::string_view wanted_script = script_of(*want), offered_script = script_of(*offer);
    const bool same_script = equal_ignoring_case(wanted_script, offered_script);
    if (!same_script && !wanted_script.empty() && !offered_script.empty()) return LanguageFit::none;

    const bool same_region = equal_ignoring_case(want->region, offer->region);
    const bool same_variant = equal_ignoring_case(want->variant, offer->variant);
    if (same_script && same_region && same_variant) return LanguageFit::same;
    const bool is_parent = (same_script || offered_script.empty()) && (same_region || offer->region.empty()) &&
                           (same_variant || offer->variant.empty());
    return is_parent ? LanguageFit::parent : LanguageFit::sibling;
}

} // namespace reprise::detail
