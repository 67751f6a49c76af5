#include "assets/compression.hpp"
#include "assets/file_tree.hpp"
#include "assets/loader_support.hpp"
#include "assets/zip.hpp"
#include "assets/zip_format.hpp"

#include <utility>

namespace reprise {
namespace {

/// Fills in the numbers that are too large for the entry's own fields.
void read_zip64_numbers(std::string_view extra_fields, ZipEntry& entry) {
    constexpr std::size_t header_size = 4;
    while (extra_fields.size() >= header_size) {
        std::string_view field = extra_fields.substr(header_size, little_endian(extra_fields, 2, 2));
        const bool is_zip64 = little_endian(extra_fields, 0, 2) == zip::extra64_id;
        extra_fields.remove_prefix(header_size + field.size());
        if (!is_zip64) continue;
        for (std::uint64_t* number : {&entry.size, &entry.packed_size, &entry.offset}) {
            if (*number != zip::full32 || field.size() < 8) continue;
            *number = little_endian(field, 0, 8);
            field.remove_prefix(8);
        }
    }
}

/// Reads the entry at the start of a central directory, and drops it from there. Nothing if it is damaged.
std::optional<ZipEntry> take_zip_entry(std::string_view& directory) {
    const auto number = [&](std::size_t at, std::size_t bytes) { return little_endian(directory, at, bytes); };
    const std::size_t name_size = number(28, 2), extra_size = number(30, 2), comment_size = number(32, 2);
    const std::size_t whole_size = zip::entry_size + name_size + extra_size + comment_size;
    if (!directory.starts_with(zip::entry_mark) || whole_size > directory.size()) return std::nullopt;
    ZipEntry entry{.name = std::string(directory.substr(zip::entry_size, name_size)),
                   .flags = static_cast<std::uint16_t>(number(8, 2)),
                   .method = static_cast<std::uint16_t>(number(10, 2)),
                   .crc = static_cast<std::uint32_t>(number(16, 4)),
                   .packed_size = number(20, 4),
                   .size = number(24, 4),
                   .offset = number(42, 4)};
    read_zip64_numbers(directory.substr(zip::entry_size + name_size, extra_size), entry);
    directory.remove_prefix(whole_size);
    return entry;
}

} // namespace

/// What the end records say of the central directory.
struct ZipReader::Directory {
    std::uint64_t count = 0;
    std::uint64_t size = 0;
    /// From the start of the archive, which may follow other bytes in the file, such as a program.
    std::uint64_t offset = 0;
    /// From the start of the file.
    std::uint64_t end = 0;
    bool is_split = false;

    bool fits() const { return size <= end && offset <= end - size; }
    std::uint64_t bytes_before_archive() const { return end - size - offset; }
};

ZipReader::ZipReader(std::string file) : name_(std::move(file)), file_(name_, OpenFile::Mode::read) {
    if (file_.error()) fail("{}: cannot read it: {}", name_, file_.error().message());
    size_ = status_of_file(name_).value_or(FileStatus{}).size;

    const Directory directory = find_directory();
    if (directory.size > max_file_size) {
        fail("{}: the pack's list of files is larger than the limit of {} MB", name_, max_file_size >> 20);
    }
    const std::string list = bytes_at(directory.end - directory.size, directory.size);
    std::string_view rest = list;
    while (std::optional<ZipEntry> entry = take_zip_entry(rest)) {
        entry->offset = std::min(entry->offset, size_) + directory.bytes_before_archive();
        entries_.push_back(std::move(*entry));
    }
    // Writers that know no Zip64 let the count overflow, or leave it full.
    const bool count_agrees = (entries_.size() & zip::full16) == (directory.count & zip::full16) ||
                              (directory.count == zip::full16 && entries_.size() > zip::full16);
    if (entries_.empty() || !count_agrees) fail("{}: the pack's list of files is damaged", name_);
}

ZipReader::Directory ZipReader::find_directory() const {
    // A comment may follow the end record, and may itself hold that record's mark.
    const std::uint64_t tail_offset = size_ - std::min(size_, zip::end_size + zip::full16);
    const std::string tail = bytes_at(tail_offset, size_ - tail_offset);
    for (std::size_t at = tail.size(); at > 0 && (at = tail.rfind(zip::end_mark, at - 1)) != std::string::npos;) {
        const std::string_view end = std::string_view(tail).substr(at);
        if (end.size() < zip::end_size) continue;
        Directory directory{.count = little_endian(end, 10, 2),
                            .size = little_endian(end, 12, 4),
                            .offset = little_endian(end, 16, 4),
                            .end = tail_offset + at,
                            .is_split = little_endian(end, 4, 4) != 0};

        constexpr std::size_t records64_size = zip::end64_size + zip::locator64_size;
        const std::string locator =
            directory.end >= records64_size ? bytes_at(directory.end - zip::locator64_size, zip::locator64_size) : "";
        if (locator.starts_with(zip::locator64_mark)) {
            // The locator's offset is wrong if other bytes precede the archive, but the record is then just before it.
            for (const std::uint64_t offset : {directory.end - records64_size, little_endian(locator, 8, 8)}) {
                const std::string end64 = bytes_at(offset, zip::end64_size);
                if (!end64.starts_with(zip::end64_mark)) continue;
                directory = {.count = little_endian(end64, 32, 8),
                             .size = little_endian(end64, 40, 8),
                             .offset = little_endian(end64, 48, 8),
                             .end = offset,
                             .is_split = little_endian(end64, 16, 8) != 0};
                break;
            }
        }
        if (!directory.fits() || directory.size == 0) continue;
        if (directory.is_split) fail("{}: it is one part of a split zip; put the files in a single one", name_);
        return directory;
    }
    fail("{}: not a zip pack of assets, or one that is empty or cut short", name_);
}

std::string ZipReader::bytes_at(std::uint64_t offset, std::uint64_t count) const {
    if (offset >= size_) return {};
    const std::scoped_lock lock(mutex_);
    return file_.read_at(offset, std::min(count, size_ - offset));
}

std::string ZipReader::read(const ZipEntry& entry, std::string_view shown_as) const {
    if ((entry.flags & zip::is_encrypted) != 0) fail("{}: the file is encrypted; zip it with no password", shown_as);
    if (entry.method != zip::stored && entry.method != zip::deflated) {
        fail("{}: the file is packed by a method other than deflate; zip it again with deflate", shown_as);
    }
    const auto expect = [&](bool is_whole) {
        if (!is_whole) fail("{}: the file is damaged in its pack", shown_as);
    };
    // The header's own sizes and checksum may be missing, since a writer to a pipe puts them after the data.
    const std::string header = bytes_at(entry.offset, zip::file_header_size);
    expect(header.size() == zip::file_header_size && header.starts_with(zip::file_mark));
    const std::uint64_t start =
        entry.offset + zip::file_header_size + little_endian(header, 26, 2) + little_endian(header, 28, 2);

    // Either stated size may be false, so each limits the memory that the other can take.
    constexpr std::uint64_t best_ratio = 1032, block_headers = 1 << 16;
    std::string bytes = bytes_at(start, std::min(entry.packed_size, 2 * entry.size + block_headers));
    if (entry.method == zip::deflated && entry.size > 0) {
        expect(entry.size / best_ratio <= bytes.size());
        const std::string packed = std::exchange(bytes, std::string(entry.size, '\0'));
        const auto out = std::as_writable_bytes(std::span(bytes));
        expect(detail::decompress(packed, detail::CompressedFormat::deflate, out).has_size(bytes.size()));
    } else if (entry.method == zip::deflated) {
        bytes.clear();
    }
    expect(bytes.size() == entry.size && detail::crc32_of(bytes) == entry.crc);
    return bytes;
}

} // namespace reprise
