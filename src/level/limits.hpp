#pragma once

#include <cstdint>

namespace reprise::detail {

/// In all layers of one file, with all levels of a world counted together. Unpacked, a cell is four bytes.
inline constexpr std::int64_t max_level_cells = std::int64_t{1} << 26;
/// Cells from the origin along either axis.
inline constexpr int max_level_side = 1 << 20;
/// Pixels along either side of a cell or a tile.
inline constexpr int max_tile_side = 32768;
/// In all tilesets of one file.
inline constexpr int max_level_tiles = 1 << 20;
/// Memory for layers, objects and properties, which templates, tiles and groups can multiply.
inline constexpr std::int64_t max_object_bytes = std::int64_t{256} << 20;
/// In all pictures of LDtk entities that are tiled or nine-sliced.
inline constexpr int max_tiled_pixels = 1 << 25;
/// Templates that build on templates.
inline constexpr int max_template_depth = 16;
/// Classes that are members of classes.
inline constexpr int max_class_depth = 32;
/// How many folders above the assets folder Tiled's project is looked for.
inline constexpr int max_project_height = 2;

} // namespace reprise::detail
