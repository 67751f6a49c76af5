#pragma once

#include "assets/file_tree.hpp"
#include "assets/paths.hpp"

// What level editors keep beside their maps.
namespace reprise {

/// Whether LDtk wrote this folder as a backup or an export of a project. `parent` is empty or ends in a slash.
bool is_ldtk_output(const FileTree& tree, const std::string& parent, const std::string& name);

} // namespace reprise
