#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/core/asset.hpp>

#include <optional>

namespace reprise {
class Assets;
} // namespace reprise

namespace reprise::detail {

/// Draws the image that an id itself describes; nothing if it describes none.
using ImageGenerator = std::optional<Pixels> (*)(AssetId);

/// Lets `Assets::get` draw the images that are no file. They have no path, and no list of assets has them, so no save
/// or dump depends on which have been shown.
void generate_images_with(const Assets& assets, ImageGenerator generator);

} // namespace reprise::detail
