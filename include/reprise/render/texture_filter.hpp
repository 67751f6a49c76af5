#pragma once

#include <reprise/core/asset.hpp>

#include <cstdint>
#include <string>
#include <utility>

namespace reprise {

/// How an image is sampled where its texels do not lie one on each pixel.
enum class TextureFilter : std::uint8_t {
    nearest, ///< Texels stay sharp squares. The default for `Scaling::pixels` and `Scaling::subpixel`.
    linear,  ///< Texels are blended, with mipmaps where the image is drawn smaller. The default for `Scaling::smooth`.
};

/// Gives some images a filter other than the default, wherever they are drawn.
struct ImageFilter {
    /// For one image, or for a `RenderTarget`'s.
    ImageFilter(Image one, TextureFilter its_filter) : image(one), filter(its_filter) {}
    /// For the image of a sprite sheet.
    ImageFilter(Sheet one, TextureFilter its_filter) : sheet(one), filter(its_filter) {}
    /// For the images in a folder of the assets, and below it. A folder that does not exist is an error.
    ImageFilter(std::string path, TextureFilter their_filter) : folder(std::move(path)), filter(their_filter) {}

    Image image{};
    Sheet sheet{};
    std::string folder{};
    TextureFilter filter;
};

} // namespace reprise
