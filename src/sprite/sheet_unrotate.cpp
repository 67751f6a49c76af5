// Rotated frames are unrotated when their atlas loads, so that nothing that draws has to know of them.
#include <reprise/assets/pixels.hpp>

#include "sprite/sheet_builder.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace reprise::detail {
namespace {

/// A part of the atlas, which several frames may show. They sort from the tallest.
struct PackedFrame {
    /// As it stands upright.
    int height = 0, width = 0;
    int x = 0, y = 0;
    bool rotated = false;

    friend auto operator<=>(const PackedFrame&, const PackedFrame&) = default;
};

/// Where each region's top left corner goes.
using RegionPlaces = std::map<PackedFrame, Vec2i, std::greater<>>;

PackedFrame region_of(Rect source, bool rotated) {
    const auto width = static_cast<int>(source.width), height = static_cast<int>(source.height);
    return {rotated ? width : height, rotated ? height : width, static_cast<int>(source.x), static_cast<int>(source.y),
            rotated};
}

/// Packs the regions in rows, and returns the size that they take.
Vec2i pack_in_rows(RegionPlaces& places, const AssetSource& atlas) {
    double area = 0;
    for (const auto& [region, place] : places) area += static_cast<double>(region.width) * region.height;
    const auto row_length = static_cast<std::int64_t>(std::sqrt(area));

    std::int64_t x = 0, y = 0, right = 1, bottom = 1;
    for (auto& [region, place] : places) {
        if (x > 0 && x + region.width > row_length) {
            x = 0;
            y = bottom;
        }
        place = {static_cast<int>(x), static_cast<int>(y)};
        x += region.width;
        right = std::max(right, x);
        bottom = std::max(bottom, y + region.height);
    }
    return checked_image_size(atlas, right, bottom);
}

void copy_unrotated(const Pixels& from, const PackedFrame& region, Pixels& to, Vec2i place) {
    for (int y = 0; y < region.height; ++y) {
        for (int x = 0; x < region.width; ++x) {
            const Vec2i stored = region.rotated ? Vec2i{region.height - 1 - y, x} : Vec2i{x, y};
            to.at(place.x + x, place.y + y) = from.at(region.x + stored.x, region.y + stored.y);
        }
    }
}

} // namespace

void unrotate_frames(SpriteSheet& sheet, const AssetSource& atlas, const std::vector<bool>& rotated) {
    RegionPlaces places;
    for (std::size_t index = 0; index < sheet.frames.size(); ++index)
        places[region_of(sheet.frames[index].source, rotated[index])] = {};
    Pixels upright = blank_pixels(pack_in_rows(places, atlas));
    const Pixels stored = Pixels::load(atlas);
    for (const auto& [region, place] : places) copy_unrotated(stored, region, upright, place);

    for (std::size_t index = 0; index < sheet.frames.size(); ++index) {
        Rect& source = sheet.frames[index].source;
        const PackedFrame region = region_of(source, rotated[index]);
        source = Rect::at(Vec2(places.at(region)), Vec2(Vec2i{region.width, region.height}));
    }
    sheet.image = atlas.derive("upright", std::move(upright));
}

} // namespace reprise::detail
