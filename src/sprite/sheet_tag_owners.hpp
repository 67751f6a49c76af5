#pragma once

#include "assets/internal.hpp"

namespace reprise::detail {

/// A tag as Aseprite's JSON lists it, with its frames numbered as in its sprite.
struct ListedTag {
    Node node;
    std::string_view name{};
    int from = 0, to = 0;

    int length() const { return to - from + 1; }
};

struct ExportedSprite {
    std::string_view title{};
    /// In frames.
    int length = 0;
};

/// The index of each tag's sprite, or nothing if the tags do not fit in the sprites. Warns if two answers are as good.
/// There must be a tag.
std::vector<std::size_t> sprites_of_tags(const std::vector<ListedTag>& tags,
                                         const std::vector<ExportedSprite>& sprites);

} // namespace reprise::detail
