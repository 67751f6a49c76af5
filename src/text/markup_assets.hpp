#pragma once

#include <reprise/assets/assets.hpp>

#include "text/markup_reader.hpp"

#include <map>
#include <string>

namespace reprise::detail {

struct InlinePicture {
    Image image{};
    Rect source{};
    Vec2 size{}, offset{}; ///< As a `SheetFrame` has them.
    float height = 0;      ///< That the tag asks for, or zero.
};

/// Finds what tags name. It remembers each name, since a search reads the whole list of files.
class MarkupAssets {
public:
    /// Both throw an `Error` if there is no such asset, or it does not load.
    Font font(const Assets& assets, const MarkupTag& tag);
    InlinePicture picture(const Assets& assets, const MarkupTag& tag);

private:
    using Names = std::map<std::string, AssetId, std::less<>>;

    template <class Content>
    static Asset<Content> find(const Assets& assets, std::string_view name, Names& known);

    Names fonts_, images_, sheets_;
};

} // namespace reprise::detail
