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
    for (const Part& part : parts)
        if (part.name == name) return part;
    std::vector<std::string> known;
    known.reserve(parts.size());
    for (const Part& part : parts) known.push_back(part.name);
    fail("the sheet has no {} named \"{}\"{}", what, name, nearest_hint(name, known));
}

} // namespace

const SliceKey* SheetSlice::at(int frame) const {
    const SliceKey* current = nullptr;
    for (const SliceKey& key : keys)
        if (key.frame <= frame) current = &key;
    return current;
}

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
    std::vector<std::string> known;
    known.reserve(frames_by_name.size());
    for (const auto& [known_name, index] : frames_by_name) known.push_back(known_name);
    fail("the sheet has no frame named \"{}\"{}", name, nearest_hint(name, known));
}

const SheetTag& SpriteSheet::tag(std::string_view name) const {
    for (const SheetTag& tag : tags)
        if (tag.name == name) return tag;
    const SheetTag* fitting = nullptr;
    for (const SheetTag& tag : tags) {
        if (!ends_in_name(tag.name, name)) continue;
        if (fitting) fail(R"("{}" fits the tags "{}" and "{}"; give the whole name)", name, fitting->name, tag.name);
        fitting = &tag;
    }
    return fitting ? *fitting : sheet_part(tags, name, "tag");
}

const SheetSlice& SpriteSheet::slice(std::string_view name) const { return sheet_part(slices, name, "slice"); }

} // namespace reprise
