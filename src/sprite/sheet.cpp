#include <reprise/sprite/sheet.hpp>

#include "core/fail.hpp"

namespace reprise {
namespace {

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

const SheetTag& SpriteSheet::tag(std::string_view name) const { return sheet_part(tags, name, "tag"); }
const SheetSlice& SpriteSheet::slice(std::string_view name) const { return sheet_part(slices, name, "slice"); }

} // namespace reprise
