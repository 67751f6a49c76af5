#include <reprise/sprite/sheet.hpp>

#include "core/internal.hpp"
#include "sprite/sheet_builder.hpp"

#include <algorithm>

namespace reprise {
namespace {

/// Whether `path` is `name` in some folder.
bool ends_in_name(std::string_view path, std::string_view name) {
    return path.size() > name.size() && path.ends_with(name) && path[path.size() - name.size() - 1] == '/';
}

template <class Part>
const Part& sheet_part(const std::vector<Part>& parts, std::string_view name, std::string_view what) {
    if (const auto found = std::ranges::find(parts, name, &Part::name); found != parts.end()) return *found;
    fail("the sheet has no {} named \"{}\"{}", what, name, nearest_hint(name, parts, &Part::name));
}

} // namespace

int SpriteSheet::frame_index(std::string_view name) const {
    if (const auto found = frames_by_name.find(name); found != frames_by_name.end()) return found->second;
    if (frame_names.empty()) fail("the sheet has no frame named \"{}\"; its frames have only numbers", name);
    const std::string* fitting = nullptr;
    for (const std::string& full : frame_names) {
        const auto forms = detail::short_frame_names(full);
        if (std::ranges::find(forms, name) == forms.end()) continue;
        if (fitting) fail(R"("{}" fits the frames "{}" and "{}"; give the whole name)", name, *fitting, full);
        fitting = &full;
    }
    fail("the sheet has no frame named \"{}\"{}", name,
         nearest_hint(name, frames_by_name, [](const auto& entry) -> auto& { return entry.first; }));
}

const SheetTag& SpriteSheet::tag(std::string_view name) const {
    if (const auto found = std::ranges::find(tags, name, &SheetTag::name); found != tags.end()) return *found;
    const SheetTag* fitting = nullptr;
    for (const SheetTag& tag : tags) {
        if (!ends_in_name(tag.name, name)) continue;
        if (fitting) fail(R"("{}" fits the tags "{}" and "{}"; give the whole name)", name, fitting->name, tag.name);
        fitting = &tag;
    }
    return fitting ? *fitting : sheet_part(tags, name, "tag");
}

const SheetSlice& SpriteSheet::slice(std::string_view name) const { return sheet_part(slices, name, "slice"); }

std::string_view detail::frame_stem(std::string_view name) {
    const std::string_view stem = without_extension(name);
    if (stem.empty() || stem.size() + 1 >= name.size()) return name;
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    return std::ranges::all_of(name.substr(stem.size() + 1), is_letter) ? stem : name;
}

std::array<std::string_view, 3> detail::short_frame_names(std::string_view name) {
    return {frame_stem(name), file_name_of(name), file_name_of(frame_stem(name))};
}

detail::NumberedName detail::split_frame_number(std::string_view stem) {
    const std::string_view text = stem.substr(0, stem.size() - (stem.ends_with(')') ? 1 : 0));
    const std::size_t first_digit = text.find_last_not_of("0123456789") + 1;
    const auto number = detail::number_in<int>(text.substr(first_digit));
    if (!number) return {stem};
    const std::string_view base = text.substr(0, first_digit);
    return {base.substr(0, base.find_last_not_of(" _-./:#(") + 1), number};
}

} // namespace reprise
