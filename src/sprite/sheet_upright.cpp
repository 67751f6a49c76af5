// Rotated frames are turned back when their atlas loads, so that nothing that draws has to know of them.
#include <reprise/assets/pixels.hpp>

#include "assets/internal.hpp"
#include "sprite/sheet_builder.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace reprise::detail {
namespace {

/// Each region is framed by a copy of its edge, so that filtering takes nothing from its neighbours.
constexpr int region_border = 1;

/// A part of the atlas, which several frames may show. They sort from the tallest.
struct AtlasRegion {
    /// As it stands upright.
    int height = 0, width = 0;
    int x = 0, y = 0;
    bool rotated = false;

    friend auto operator<=>(const AtlasRegion&, const AtlasRegion&) = default;
};

/// Where each region's top left corner goes.
using RegionPlaces = std::map<AtlasRegion, Vec2i, std::greater<>>;

AtlasRegion region_of(Rect source, bool rotated) {
    const auto width = static_cast<int>(source.width), height = static_cast<int>(source.height);
    return {rotated ? width : height, rotated ? height : width, static_cast<int>(source.x), static_cast<int>(source.y),
            rotated};
}

/// Packs the regions in rows, and returns the size that they take.
Vec2i pack_in_rows(RegionPlaces& places, const AssetSource& atlas) {
    double area = 0;
    for (const auto& [region, place] : places)
        area += (region.width + 2.0 * region_border) * (region.height + 2.0 * region_border);
    const auto row_length = static_cast<std::int64_t>(std::sqrt(area));

    std::int64_t x = 0, y = 0, right = 0, bottom = 0;
    for (auto& [region, place] : places) {
        const int width = region.width + 2 * region_border, height = region.height + 2 * region_border;
        if (x > 0 && x + width > row_length) {
            x = 0;
            y = bottom;
        }
        place = {static_cast<int>(x + region_border), static_cast<int>(y + region_border)};
        x += width;
        right = std::max(right, x);
        bottom = std::max(bottom, y + height);
    }
    return checked_image_size(atlas, right, bottom);
}

void copy_upright(const Pixels& from, const AtlasRegion& region, Pixels& to, Vec2i place) {
    if (region.width == 0 || region.height == 0) return;
    for (int y = -region_border; y < region.height + region_border; ++y) {
        for (int x = -region_border; x < region.width + region_border; ++x) {
            const int column = std::clamp(x, 0, region.width - 1), row = std::clamp(y, 0, region.height - 1);
            const Vec2i stored = region.rotated ? Vec2i{region.height - 1 - row, column} : Vec2i{column, row};
            to.at(place.x + x, place.y + y) = from.at(region.x + stored.x, region.y + stored.y);
        }
    }
}

} // namespace

void turn_frames_upright(SpriteSheet& sheet, const AssetSource& atlas, const std::vector<bool>& rotated) {
    RegionPlaces places;
    for (std::size_t index = 0; index < sheet.frames.size(); ++index)
        places[region_of(sheet.frames[index].source, rotated[index])] = {};
    Pixels upright = blank_pixels(pack_in_rows(places, atlas));
    const Pixels stored = Pixels::load(atlas);
    for (const auto& [region, place] : places) copy_upright(stored, region, upright, place);

    for (std::size_t index = 0; index < sheet.frames.size(); ++index) {
        Rect& source = sheet.frames[index].source;
        const AtlasRegion region = region_of(source, rotated[index]);
        source = Rect::at(Vec2(places.at(region)), Vec2(Vec2i{region.width, region.height}));
    }
    sheet.image = atlas.derive("upright", std::move(upright));
}

} // namespace reprise::detail
