#pragma once

#include "core/internal.hpp"
#include "os/internal.hpp"

#include <cstdint>
#include <fstream>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

// A zip archive is each file's header and data in turn, then the *central directory*, which lists them, and then an
// *end record*, which says where that is. Numbers too large for their fields are in Zip64's records.
namespace reprise {

/// A file or a folder, as the central directory lists it.
struct ZipEntry {
    std::string name{};
    std::uint16_t flags = 0;
    std::uint16_t method = 0;
    std::uint32_t crc = 0;
    std::uint64_t packed_size = 0;
    std::uint64_t size = 0;
    /// Where its header begins in the file.
    std::uint64_t offset = 0;
};

/// Reads files that are stored or deflated. Any thread may call it.
class ZipReader {
public:
    /// Throws an `Error` that names the file if it is no zip archive, or an empty one.
    explicit ZipReader(std::string file);

    /// In the archive's order, with their names as they are written.
    const std::vector<ZipEntry>& entries() const { return entries_; }
    /// An entry's bytes; the caller limits its `size`. Throws an `Error` that starts with `shown_as`.
    std::string read(const ZipEntry& entry, std::string_view shown_as) const;

private:
    struct Directory;

    Directory find_directory() const;
    /// Fewer than `count` bytes if the file ends first.
    std::string bytes_at(std::uint64_t offset, std::uint64_t count) const;

    std::string name_;
    /// The file has one read position, and loads may run on two threads.
    mutable std::mutex mutex_;
    mutable OpenFile file_;
    std::uint64_t size_ = 0;
    std::vector<ZipEntry> entries_;
};

/// Writes an archive with UTF-8 names, Unix modes and a fixed date, so the same files give the same bytes. Until
/// `finish`, an earlier file of that name stays whole. Each call throws an `Error` that names the file and the cause.
class ZipWriter : NonCopyable {
public:
    static constexpr std::uint32_t plain_file = 0644, program = 0755;

    explicit ZipWriter(std::string file);
    ~ZipWriter();

    /// Adds a file of less than 4 GB. Its name has forward slashes; `mode` is its Unix permissions.
    void add(std::string_view name, std::string_view bytes, std::uint32_t mode = plain_file);
    void finish();

private:
    void write(std::string_view bytes);
    void expect_written() const;

    std::string name_;
    std::string unfinished_;
    std::ofstream file_;
    std::uint64_t size_ = 0;
    std::uint64_t count_ = 0;
    std::string directory_;
};

} // namespace reprise
