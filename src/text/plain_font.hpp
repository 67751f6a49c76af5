#pragma once

#include <reprise/assets/source.hpp>

#include <optional>
#include <string>

namespace reprise::detail {

/// The TrueType or OpenType file within a WOFF font, or within another wrapper that only a system's FreeType opens.
/// Nothing for a plain one, or one that does not load. Throws an `Error` for a font with outlines of another kind.
std::optional<std::string> unwrapped_font(const AssetSource& source);

} // namespace reprise::detail
