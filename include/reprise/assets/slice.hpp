#pragma once

#include <reprise/core/math.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// A slice's place from one frame on. All is measured from the untrimmed frame's top left corner.
struct SliceKey {
    int frame = 0;
    Rect bounds{};
    /// The part that stretches, if it is a nine-slice.
    std::optional<Rect> center{};
    std::optional<Vec2> pivot{};
};

/// A named rectangle on the frames, such as a hit box.
struct SheetSlice {
    std::string name{};
    /// By rising frame.
    std::vector<SliceKey> keys{};
    /// The user data typed into the editor.
    std::string data{};

    /// The key in force on a frame; null before the first.
    const SliceKey* at(int frame) const {
        const auto later = std::ranges::upper_bound(keys, frame, {}, &SliceKey::frame);
        return later == keys.begin() ? nullptr : &later[-1];
    }
};

} // namespace reprise
