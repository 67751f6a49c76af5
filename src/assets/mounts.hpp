#pragma once

#include "assets/file_tree.hpp"
#include "assets/paths.hpp"
#include "assets/versions.hpp"

#include <reprise/assets/kind.hpp>

namespace reprise {

/// Every file that a game can reach, by asset path. A plain path lies in the assets folder. ":N/path" lies in the Nth
/// folder opened from outside it, so that no id depends on where that folder is.
class Mounts {
public:
    Mounts() = default;
    explicit Mounts(std::shared_ptr<const FileTree> root) : root_(std::move(root)) {}

    const FileTree* root() const { return root_.get(); }
    /// The asset path of a file on disk.
    std::string mount(const std::string& file);

    /// Whether a path has the form of those outside the assets folder.
    static bool is_mounted(const std::string& path);
    /// Whether it has that form, or leads out of the assets folder in another way.
    static bool is_outside(const std::string& path);
    /// The ":N/" that a path begins with, or nothing.
    static std::string prefix_of(const std::string& path);
    /// The same path, of a file or of derived content, in the mount with another prefix.
    static std::string with_prefix(const std::string& path, const std::string& prefix);
    /// Undoes `private_asset_path`.
    std::string local_form(const std::string& path) const;

    /// From now on these paths have these bytes, and all others what the disk has.
    void pin(detail::PinnedFiles files) { pins_ = std::make_shared<const detail::PinnedFiles>(std::move(files)); }
    /// Null unless the path is pinned.
    const detail::FileBytes* pinned(const std::string& path) const;

    std::string display(const std::string& path) const;
    std::optional<FileStamp> stamp(const std::string& path) const;
    std::string read(const std::string& path) const;
    /// The hash of what `read` gave. A file that a pack converted has that of its original, so that a recording knows
    /// it for the same file.
    std::uint64_t hash_of(const std::string& path, std::string_view bytes) const;
    std::vector<FolderEntry> entries(const std::string& folder) const;
    /// The path of an existing file whose name and folders' names are `alike` those in `path`, if there is one.
    std::optional<std::string> find_alike(const std::string& path,
                                          bool (*alike)(std::string_view, std::string_view)) const;
    /// The end of a "not found" message if a file differs only in letter case, named as the file at `from` would.
    std::string case_hint(const std::string& path, const std::string& from) const;

private:
    struct ExternalFolder {
        std::string canonical{};
        std::shared_ptr<const FileTree> tree{};
    };

    /// A path's tree, which is null if there is no assets folder, and its place there.
    std::pair<const FileTree*, std::string> locate(const std::string& path) const;

    std::shared_ptr<const FileTree> root_;
    std::vector<ExternalFolder> external_;
    std::shared_ptr<const detail::PinnedFiles> pins_;
};

/// What a file is for, by its name and, for JSON and XML, by its outermost keys or element.
AssetKind classify(const Mounts& mounts, const std::string& path);

} // namespace reprise
