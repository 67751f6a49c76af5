#pragma once

#include <memory>

namespace reprise {

class AssetSource;
class Typeface;
namespace detail {
class Face;
const Face& face_of(const Typeface& typeface);
} // namespace detail

/// What a `Font` loads as: a TrueType or OpenType file. Draw with `Canvas::text`, and measure with `measure_text`.
class Typeface {
public:
    /// Throws an `Error` if the file is not a font of outlines with a Unicode map.
    static Typeface load(const AssetSource& source);

private:
    friend const detail::Face& detail::face_of(const Typeface& typeface);

    std::shared_ptr<const detail::Face> face_;
};

} // namespace reprise
