#include "text/markup_assets.hpp"

#include <reprise/assets/pixels.hpp>
#include <reprise/sprite/sheet.hpp>
#include <reprise/text/typeface.hpp>

#include "core/internal.hpp"
#include "text/font_chain.hpp"

namespace reprise::detail {

template <class Content>
Asset<Content> MarkupAssets::find(const Assets& assets, std::string_view name, Names& known) {
    if (name.starts_with('#'))
        if (const auto id = number_in<std::uint64_t>(name.substr(1), 16)) return {AssetId{*id}};
    auto found = known.find(name);
    if (found == known.end()) found = known.emplace(name, assets.find<Content>(name).id).first;
    return {found->second};
}

Font MarkupAssets::font(const Assets& assets, const MarkupTag& tag) {
    const Font found = find<Typeface>(assets, tag.asset, fonts_);
    FontChain(assets, found, {}).primary();
    return found;
}

InlinePicture MarkupAssets::picture(const Assets& assets, const MarkupTag& tag) {
    if (tag.frame.empty()) {
        const Image image = find<Pixels>(assets, tag.asset, images_);
        const Pixels& pixels = assets.get(image);
        const Vec2 size(Vec2i{pixels.width, pixels.height});
        return {image, Rect::at({}, size), size, {}, tag.number};
    }
    const SpriteSheet& sheet = assets.get(find<SpriteSheet>(assets, tag.asset, sheets_));
    const std::optional number = number_in<unsigned>(tag.frame);
    if (number && *number >= sheet.frames.size()) fail("the sheet has {} frames, counted from 0", sheet.frames.size());
    const SheetFrame& frame = sheet.frames[number ? *number : sheet.frame_index(tag.frame)];
    return {sheet.image, frame.source, frame.size, frame.offset, tag.number};
}

} // namespace reprise::detail
