#pragma once

#include <reprise/assets/source.hpp>

#include "text/face.hpp"

#include <memory>

namespace reprise::detail {

/// All that a game needs of FreeType.
struct FontFormat {
    std::shared_ptr<const Face> (*read)(const AssetSource& source);
};

extern const FontFormat font_reader;
/// See assets/optional_formats.hpp.
extern const FontFormat* const linked_font;

} // namespace reprise::detail
