#pragma once

#include <memory>

namespace reprise {

class AssetSource;
namespace detail {
class Face;
}

/// What a `Font` loads as: a TrueType or OpenType file. Draw with `Canvas::text`, and measure with `measure_text`.
class Typeface {
public:
    /// Throws an `Error` if the file is not a font of outlines with a Unicode map.
    static Typeface load(const AssetSource& source);

    const detail::Face& face() const { return *face_; }

private:
    std::shared_ptr<const detail::Face> face_;
};

} // namespace reprise
