#pragma once

#include "assets/file_tree.hpp"

// What level editors keep beside their maps.
namespace reprise {

/// Whether LDtk wrote this folder as a backup or an export of a project. `parent` is empty or ends in a slash.
bool is_ldtk_output(const FileTree& tree, const std::string& parent, const std::string& name);

/// Whether a file of this name defines Tiled's classes: a project, or the types that were exported from one.
bool defines_tiled_classes(std::string_view path);

} // namespace reprise
