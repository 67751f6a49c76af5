#pragma once

#include <reprise/assets/source.hpp>

#include <string>
#include <string_view>

// Asset paths. A plain one lies in the assets folder, and ":N/path" in the Nth folder opened from outside it.
namespace reprise {

/// The part of a path after its last slash.
std::string_view file_name_of(std::string_view path);
std::string_view without_extension(std::string_view path);
/// Such as ".png"; empty if the name has none.
std::string lower_case_extension(std::string_view path);
std::string lower_case(std::string_view text);

/// The asset path that the file at `from` means by `relative`.
std::string resolve_asset_path(const std::string& from, std::string_view relative);
/// A path as it may be sent to others (os/user_paths.hpp). One within the assets folder stays as it is.
std::string private_asset_path(const std::string& path);
/// Whether the load of `source` can reach a file at this asset path. It does not become a dependency.
bool asset_file_exists(const AssetSource& source, const std::string& path);

/// Whether the name ends as a MOD, XM, S3M, IT or MPTM file's does.
bool is_tracker_module(std::string_view path);
/// Whether a file of this name defines Tiled's classes: a project, or the types that were exported from one.
bool defines_tiled_classes(std::string_view path);

} // namespace reprise
