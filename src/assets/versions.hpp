#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

// A run must replay although a file was edited while it went on. So the cache can keep the bytes of the files that it
// loads, and tell which have changed; and a file can be *pinned* to such a version, whatever the disk has.
namespace reprise::detail {

/// No larger file is kept.
inline constexpr std::uint64_t max_kept_file_size = std::uint64_t{16} << 20;
/// Nor any, once a run has kept this much.
inline constexpr std::uint64_t max_kept_total_size = std::uint64_t{256} << 20;

/// A file's bytes, or null for a file that is not there.
using FileBytes = std::shared_ptr<const std::string>;
/// By asset path.
using PinnedFiles = std::map<std::string, FileBytes>;

/// A file as some load found it.
struct FileVersion {
    /// Nothing for a file that is not there.
    std::optional<std::uint64_t> hash{};
    /// Nothing if it was not kept.
    std::optional<FileBytes> bytes{};
};

/// A file that has changed since it was first read, or that has been pinned.
struct ChangedFile {
    FileVersion first{};
    FileVersion now{};
    /// The change showed when an asset was loaded on demand, which may have been within the last tick.
    bool on_demand = false;
};

FileVersion version_of(FileBytes bytes);

} // namespace reprise::detail
