#pragma once

#include "assets/file_tree.hpp"

#include <reprise/core/function_ref.hpp>

namespace reprise {

/// The files in a zip archive. Throws an `Error` if it is none.
std::shared_ptr<const FileTree> open_pack(const std::string& file);

/// Throws an `Error` if a pack cannot hold these files of a tree. It reads none of them.
void expect_packable(const FileTree& tree, const std::vector<std::string>& paths);

/// Writes these files of a tree as a zip archive, and calls `begins` with the index of each. The same files give the
/// same bytes, and a failure leaves an earlier archive whole.
void write_pack(const FileTree& tree, const std::vector<std::string>& paths, const std::string& file,
                FunctionRef<void(std::size_t)> begins);

} // namespace reprise
