#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/render/scaling.hpp>
#include <reprise/render/texture_filter.hpp>

#include <span>
#include <vector>

namespace reprise::detail {

/// Tells each image's texture filter.
class ImageFilters {
public:
    /// Throws an `Error` if an exception names a folder that the assets lack.
    ImageFilters(const Assets& assets, Scaling scaling, std::span<const ImageFilter> exceptions);

    /// What the scaling gives.
    TextureFilter usual() const { return usual_; }
    TextureFilter of(Image image) const;

private:
    bool applies(const ImageFilter& exception, Image image) const;

    const Assets& assets_;
    TextureFilter usual_;
    std::vector<ImageFilter> exceptions_;
};

} // namespace reprise::detail
