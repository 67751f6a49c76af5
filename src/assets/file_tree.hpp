#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// No larger file is read.
inline constexpr std::uint64_t max_file_size = std::uint64_t{512} << 20;

/// Differs from one version of a file to the next.
struct FileStamp {
    std::int64_t written = 0;
    std::uint64_t size = 0;

    friend bool operator==(FileStamp, FileStamp) = default;
};

struct FolderEntry {
    std::string name{};
    bool is_folder = false;
};

/// Where files come from: a folder or a pack. Paths are relative, with forward slashes. Any thread may call it.
class FileTree {
public:
    virtual ~FileTree() = default;

    /// What messages call a path.
    virtual std::string display(const std::string& path) const = 0;
    /// Nothing if there is no such file.
    virtual std::optional<FileStamp> stamp(const std::string& path) const = 0;
    /// What a folder holds, sorted by name. Empty if there is no such folder.
    virtual std::vector<FolderEntry> entries(const std::string& folder) const = 0;
    /// Given the hash of a file's bytes, that of the file from which a pack converted it, or else the same.
    virtual std::uint64_t original_hash(const std::string&, std::uint64_t hash) const { return hash; }

    /// A file's size. Throws an `Error` if there is no such file, or it is past the limit.
    std::uint64_t readable_size(const std::string& path) const;
    /// A file's bytes. Throws an `Error` if they cannot be had.
    std::string read(const std::string& path) const;
    /// Every file, sorted, but for hidden ones and editors' backups and exports.
    std::vector<std::string> all_files() const;

private:
    virtual std::string read_existing(const std::string& path, std::uint64_t size) const = 0;
};

std::shared_ptr<const FileTree> open_folder(const std::string& folder);
/// The files in a zip archive. Throws an `Error` if it is none.
std::shared_ptr<const FileTree> open_pack(const std::string& file);
/// A folder or a pack, whichever `path` is.
std::shared_ptr<const FileTree> open_file_tree(const std::string& path);

} // namespace reprise
