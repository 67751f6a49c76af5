#pragma once

#include "assets/versions.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/core/function_ref.hpp>

namespace reprise::detail {

/// A file that `Assets::open` was given, as a save keeps it. Its paths are private (os/user_paths.hpp).
struct OpenedFile {
    std::string file{};
    /// The asset paths that were known in its folder's mount, such as ":2/cave.tmx" and ":2/../tiles.png". A mount's
    /// number comes from the order of opening, so these paths and their ids hold only in the run that saved them.
    std::vector<std::string> assets{};
};

/// For a save of format 1, which lists only the files, in order: each with the one asset path that it had itself.
std::vector<OpenedFile> with_own_asset_paths(const std::vector<std::string>& files);

/// Draws the image that an id itself describes; nothing if it describes none.
using ImageGenerator = std::optional<Pixels> (*)(AssetId);

/// What the engine's own modules may do with assets, beyond the public API.
struct AssetsInternals {
    const Assets& assets;

    /// The files that `Assets::open` was given, in order, as private paths.
    const std::vector<std::string>& opened() const;
    /// The same, with all that a save needs to give its handles their meaning again.
    std::vector<OpenedFile> opened_files() const;
    /// Makes the handle that `open` gives for this file good, without loading it. The path is private or absolute.
    /// Throws an `Error`, which names no user, if the file is missing.
    void reopen(const std::string& file) const;
    /// The same for each of its assets, whatever else is open. If nothing is, and a save's files are reopened in
    /// order, every id stays as it was. Returns the ids that handles must hold now, by those that the save has.
    std::map<AssetId, AssetId> reopen(const OpenedFile& file) const;
    /// Notes a file that the command line names. `reopen` takes it for one of the same name that is missing, or that
    /// has the same bytes.
    void offer(const std::string& file) const;
    /// Throws an `Error` if the folder lacks a file that the program's generated header names.
    void expect_named_files() const;
    /// Lets JSON spell handles as paths.
    const AssetNames& names() const;
    /// Every file read so far, sorted by path.
    std::vector<FileHash> hashes() const;
    /// The hash of a file's bytes as they are now, or 0 if it cannot be read.
    std::uint64_t hash_of(std::string_view path) const;
    /// Reads a file as a loader would, but leaves the cache as it is.
    void with_source(const std::string& path, FunctionRef<void(const AssetSource&)> use) const;
    /// Reports something doubtful in a file that was loaded earlier.
    void warn(const std::string& message) const;
    /// Lets `Assets::get` draw the images that are no file. They have no path, and no list of assets has them, so no
    /// save or dump depends on which have been shown.
    void generate_images_with(ImageGenerator generator) const;
    /// The folder's files by path, which unlike `Assets::list` reads none. Their kinds may not be set.
    const std::vector<AssetInfo>& unclassified_files() const;
    /// Where `text` keeps its index of these assets' catalogs; null at first.
    std::unique_ptr<AnyContent>& catalog_index() const;
    /// Where `text` keeps its layouts, which refer to loaded fonts. Null until it puts them there.
    std::unique_ptr<AnyContent>& text_cache() const;
    /// Rises when an asset is added, opened or first mentioned, which leaves `Assets::revision` as it was.
    std::size_t path_count() const;
    /// What an asset path in its private form stands for here.
    std::string local_form(const std::string& path) const;

    // Versions of files; see versions.hpp.
    /// Keeps the bytes of all that has been or will be loaded from disk, within the limits.
    void keep_versions() const;
    /// By asset path.
    const std::map<std::string, ChangedFile>& changed_files() const;
    /// Rises whenever those do change.
    std::uint64_t file_changes() const;
    /// Pins these files and no others, and reloads what was loaded from other versions of them. Call it between ticks.
    void pin(PinnedFiles files) const;
    /// The same, as if the files had never been otherwise.
    void begin_with(const PinnedFiles& files) const;
    /// Assets that can be pinned without a change to these. The two share what is loaded now.
    std::unique_ptr<Assets> copy() const;
};

inline AssetsInternals internals(const Assets& assets) { return {assets}; }

} // namespace reprise::detail
