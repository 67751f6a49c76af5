#include "render/image_filters.hpp"

#include <reprise/sprite/sheet.hpp>

#include "core/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// A file's own path counts too.
bool is_in_folder(std::string_view path, std::string_view folder) {
    if (folder.ends_with('/')) folder.remove_suffix(1);
    return path.starts_with(folder) && (folder.empty() || path.size() == folder.size() || path[folder.size()] == '/');
}

} // namespace

ImageFilters::ImageFilters(const Assets& assets, Scaling scaling, std::span<const ImageFilter> exceptions)
    : assets_(assets), usual_(scaling == Scaling::smooth ? TextureFilter::linear : TextureFilter::nearest),
      exceptions_(exceptions.begin(), exceptions.end()) {
    for (const ImageFilter& exception : exceptions) {
        const auto is_inside = [&](const AssetInfo& file) { return is_in_folder(file.path, exception.folder); };
        if (!exception.folder.empty() && std::ranges::none_of(assets.list(), is_inside))
            fail("image_filters: the assets have no folder \"{}\"", exception.folder);
    }
}

TextureFilter ImageFilters::of(Image image) const {
    TextureFilter filter = usual_;
    for (const ImageFilter& exception : exceptions_)
        if (image && applies(exception, image)) filter = exception.filter;
    return filter;
}

bool ImageFilters::applies(const ImageFilter& exception, Image image) const {
    // A sheet that is being drawn is loaded, and the others should not become so.
    if (exception.sheet) return assets_.is_loaded(exception.sheet.id) && assets_.get(exception.sheet).image == image;
    if (exception.folder.empty()) return exception.image == image;
    return is_in_folder(assets_.path_of(image.id), exception.folder);
}

} // namespace reprise::detail
