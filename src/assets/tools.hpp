#pragma once

#include "assets/file_tree.hpp"
#include "assets/versions.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/core/function_ref.hpp>

// What the build and the `reprise` command do with a folder of assets.
namespace reprise {

/// A C++ header with a typed handle for each asset in `folder`, within the namespace `scope`.
std::string asset_header(const std::string& folder, const std::string& scope);
/// Writes that header to `file`, unless it is there already: a needless write would rebuild the game.
void update_asset_header(const std::string& folder, const std::string& scope, const std::string& file);
/// A message for each of these assets whose C++ name clashes with another's, with the name that it gets instead.
std::vector<std::string> name_clashes(const std::string& folder, const Assets& assets);

/// A message for each file in `folder` that the engine cannot use, with what to do. All its `assets` have been loaded.
std::vector<std::string> unusable_files(const std::string& folder, const Assets& assets);

/// Reads the file at `path` as a loader would if `files` were pinned, among the assets that `neighbor` is one of.
void with_pinned_source(const AssetSource& neighbor, detail::PinnedFiles files, const std::string& path,
                        FunctionRef<void(const AssetSource&)> use);
/// What a file is for, as `Assets::list` tells it.
AssetKind classify(const AssetSource& source);
/// An image as an upright PNG, if only libexif finds its orientation. Nothing for any other, or one that does not load.
std::optional<std::string> image_without_odd_exif(const AssetSource& source);

/// Throws an `Error` if a pack cannot hold these files of a tree. It reads none of them.
void expect_packable(const FileTree& tree, const std::vector<std::string>& paths);
/// Writes these files of a tree as a zip archive. The same files give the same bytes, and a failure leaves an earlier
/// archive whole. `convert` is called with the index of each file, and may return bytes to pack in its place; the
/// file's hash stays that of the original.
void write_pack(const FileTree& tree, const std::vector<std::string>& paths, const std::string& file,
                FunctionRef<std::optional<std::string>(std::size_t)> convert);

} // namespace reprise
