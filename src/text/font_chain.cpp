#include "text/font_chain.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/text/typeface.hpp>

#include "core/internal.hpp"
#include "text/font_format.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr AssetId default_family = asset_id("default.fonts");

/// "zh" suits "zh-Hant" and "zh_TW" too.
bool suits_language(const FamilyMember& member, std::string_view language) {
    const auto plain = [](char c) { return c == '_' ? '-' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return member.languages.empty() || std::ranges::any_of(member.languages, [&](std::string_view tag) {
               return std::ranges::equal(tag, language.substr(0, tag.size()), {}, plain, plain) &&
                      (language.size() == tag.size() || plain(language[tag.size()]) == '-');
           });
}

ChainedFace face_in_file(const Assets& assets, Font font, int index) {
    const Face* face = &pixel_face();
    if (font) {
        const auto& faces = file_of(assets.get(font)).faces;
        if (index >= std::ssize(faces))
            fail("{}: the file has no font with the index {}", assets.path_of(font.id), index);
        face = faces[index].get();
    }
    return {.face = face, .font = font, .index = index, .ascent = face->ascent(), .line_height = face->line_height()};
}

ChainedFace face_of_member(const Assets& assets, const FamilyMember& member, FontChain::Options options) {
    constexpr unsigned bold = 1, italic = 2;
    const unsigned wanted = (options.bold ? bold : 0) | (options.italic ? italic : 0);
    unsigned style = 0;
    for (const unsigned better : {wanted & italic, wanted & bold, wanted}) {
        if (member.files[better]) style = better;
    }
    ChainedFace chained = face_in_file(assets, member.files[style], member.index);
    chained.scale = member.scale;
    chained.ascent *= member.scale;
    chained.line_height *= member.scale;
    chained.lacks_bold = (wanted & ~style & bold) != 0;
    chained.lacks_italic = (wanted & ~style & italic) != 0;
    return chained;
}

} // namespace

FontChain::FontChain(const Assets& assets, Font font, Options options)
    : assets_(&assets), font_(font), options_(options) {
    if (!font_ && !assets.path_of(default_family).empty()) font_ = Font{default_family};
    if (!font_) return;
    const FontFamily& family = file_of(assets.get(font_)).family;
    if (family.members.empty()) return;
    family_ = &family;
    const auto first = std::ranges::find_if(
        family.members, [&](const FamilyMember& member) { return suits_language(member, options.language); });
    if (first != family.members.end()) primary_ = static_cast<int>(first - family.members.begin());
}

float FontChain::default_size() const {
    if (family_ && family_->size > 0) return family_->size;
    const ChainedFace first = primary();
    return first.face->default_size() / first.scale;
}

ChainedFace FontChain::face(int number) const {
    if (!family_) {
        ChainedFace only = face_in_file(*assets_, font_, 0);
        only.lacks_bold = options_.bold;
        only.lacks_italic = options_.italic;
        return only;
    }
    ChainedFace chained = face_of_member(*assets_, family_->members[number], options_);
    if (family_->line_height > 0) {
        // All share the primary's baseline, and the difference in height goes half above it and half below.
        const ChainedFace first = face_of_member(*assets_, family_->members[primary_], options_);
        chained.ascent = first.ascent + (family_->line_height - first.line_height) / 2;
        chained.line_height = family_->line_height;
    }
    return chained;
}

int FontChain::find_face(std::u32string_view characters) const {
    if (!family_) return primary().face->has(characters) ? 0 : -1;
    for (const bool suits : {true, false}) {
        for (int number = 0; number < std::ssize(family_->members); ++number) {
            const FamilyMember& member = family_->members[number];
            if (suits_language(member, options_.language) == suits &&
                face_of_member(*assets_, member, options_).face->has(characters))
                return number;
        }
    }
    return -1;
}

int FontChain::face_for(std::u32string_view grapheme) const {
    if (!family_) return 0;
    int number = find_face(grapheme);
    if (number < 0 && grapheme.size() > 1) number = find_face(grapheme.substr(0, 1));
    return number < 0 ? primary_ : number;
}

bool FontChain::has(char32_t character) const { return find_face({&character, 1}) >= 0; }

} // namespace reprise::detail
