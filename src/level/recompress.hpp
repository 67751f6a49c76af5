#pragma once

#include <reprise/assets/source.hpp>

#include <optional>
#include <string>

namespace reprise::detail {

/// A Tiled map's file with its Zstandard layers compressed by zlib instead. All else stays as it is written, on the
/// same lines. Nothing if it has no such layer, is no map, or cannot be read.
std::optional<std::string> map_without_zstd(const AssetSource& source);

} // namespace reprise::detail
