#pragma once

#include <memory>

namespace reprise {

class AssetSource;
class Typeface;
namespace detail {
struct FontFile;
const FontFile& file_of(const Typeface& typeface);
} // namespace detail

/// What a `Font` loads as: a TrueType or OpenType font or collection, a BMFont file, or a `.fonts` file, which lists
/// a font and its fallbacks. Draw with `Canvas::text`, and measure with `measure_text`.
class Typeface {
public:
    /// Throws an `Error` if the file is none of those, or is damaged.
    static Typeface load(const AssetSource& source);

private:
    friend const detail::FontFile& detail::file_of(const Typeface& typeface);

    std::shared_ptr<const detail::FontFile> file_;
};

} // namespace reprise
