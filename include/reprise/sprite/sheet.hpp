#pragma once

#include <reprise/assets/slice.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class AssetSource;

/// One picture of a sheet. Trimming may have cut its empty borders off.
struct SheetFrame {
    /// Where the pixels lie in the sheet's image, always upright.
    Rect source{};
    /// The size before trimming, and where the source's top left corner lay within it.
    Vec2 size{};
    Vec2 offset{};
    int milliseconds = 100;
    /// The atlas's pivot, as a fraction of `size`. It is the origin of a `Sprite` that sets none of its own.
    Vec2 pivot{0.5f, 0.5f};
};

/// The order in which a tag's frames play.
enum class TagDirection { forward, reverse, ping_pong, ping_pong_reverse };

/// A named animation.
struct SheetTag {
    std::string name{};
    /// One cycle, as indices into the sheet's frames and in the order of playing: a ping-pong over 0 to 3 is 0 1 2 3
    /// 2 1.
    std::vector<int> frames{};
    TagDirection direction = TagDirection::forward;
    /// How often the artist wants it played, each way of a ping-pong counting once; 0 is without end.
    int repeat = 0;
};

/// What a `Sheet` loads as: an Aseprite file or export, a texture atlas, or an image cut into a grid.
struct SpriteSheet {
    Image image{};
    /// Never empty.
    std::vector<SheetFrame> frames{};
    std::vector<SheetTag> tags{};
    std::vector<SheetSlice> slices{};
    /// The name of each frame, if the file gives names.
    std::vector<std::string> frame_names{};
    /// The index of each of those, and of each without its extension or its folders where only one frame fits.
    std::map<std::string, int, std::less<>> frames_by_name{};

    /// The index of the frame of that name. Throws an `Error` with the nearest name if there is none.
    int frame_index(std::string_view name) const;
    /// The first tag of that name. A tag's folders may be left out if only one fits. Throws an `Error` with
    /// the nearest name if there is none.
    const SheetTag& tag(std::string_view name) const;
    /// The first slice of that name; throws likewise.
    const SheetSlice& slice(std::string_view name) const;

    /// Reads any of these files; docs/sheets.md describes them.
    static SpriteSheet load(const AssetSource& source);
};

} // namespace reprise
