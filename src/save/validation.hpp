#pragma once

#include "save/save_file.hpp"

// These throw an `Error` for a state that no run could have reached. None looks into the game's own values.
namespace reprise::detail {

/// Checks that each page and each node of a tree is well formed, once however many worlds share it.
void validate_nodes(const SaveContents& contents);

/// Checks that a world is within the limits. Pieces that are used many times make one larger than its file.
void validate_size(const StateTree& tree);

/// Checks that too, and that the parts of one world, which are well formed, agree with each other.
void validate_tree(const StateTree& tree);

} // namespace reprise::detail
