#pragma once

#include "save/save_file.hpp"

// These throw an `Error` for what no run could have come to. None looks into the game's own values.
namespace reprise::detail {

/// Checks that each page and each node of a tree is well formed, once however many worlds share it.
void check_shapes(const SaveContents& contents);

/// Checks that a world is within the limits. Pieces that are used many times make one larger than its file.
void check_size(const StateTree& tree);

/// Checks that too, and that the parts of one world, which are well formed, agree with each other.
void check_tree(const StateTree& tree);

} // namespace reprise::detail
