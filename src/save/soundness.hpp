#pragma once

#include "save/save_file.hpp"

// Both throw an `Error` for what no run could have come to. Neither looks into the game's own values.
namespace reprise::detail {

/// Checks that each page and each node of a tree is well formed, once however many worlds share it.
void check_shapes(const SaveContents& contents);

/// Checks that the parts of one world, which are well formed, agree with each other.
void check_image(const StateImage& image);

} // namespace reprise::detail
