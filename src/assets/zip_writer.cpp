#include "assets/compression.hpp"
#include "assets/zip.hpp"
#include "assets/zip_format.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace reprise {
namespace {

/// The versions of the format that a reader needs, in tenths.
constexpr std::uint64_t zip_version = 20, zip64_version = 45;
/// With this beside the version, readers take an entry's attributes for a Unix mode.
constexpr std::uint64_t made_on_unix = 3 << 8;

/// Builds a record from little-endian numbers.
struct ZipRecord {
    ZipRecord& number(std::size_t size, std::uint64_t value) {
        for (std::size_t byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> 8 * byte);
        return *this;
    }
    ZipRecord& text(std::string_view more) {
        bytes += more;
        return *this;
    }

    std::string bytes{};
};

/// The fields that a file's header and its entry in the central directory share.
std::string shared_zip_fields(const ZipEntry& entry, std::uint64_t version) {
    constexpr std::uint64_t midnight = 0, first_day_of_1980 = 1 << 5 | 1;
    ZipRecord fields;
    fields.number(2, version).number(2, entry.flags).number(2, entry.method);
    fields.number(2, midnight).number(2, first_day_of_1980);
    fields.number(4, entry.crc).number(4, entry.packed_size).number(4, entry.size).number(2, entry.name.size());
    return fields.bytes;
}

std::string zip_end_records(std::uint64_t count, std::uint64_t offset, std::uint64_t size) {
    constexpr std::uint64_t first_disk = 0, disks = 1, no_comment = 0;
    ZipRecord end;
    if (count >= zip::full16 || offset >= zip::full32 || size >= zip::full32) {
        constexpr std::uint64_t mark_and_size = 12;
        end.text(zip::end64_mark).number(8, zip::end64_size - mark_and_size);
        end.number(2, made_on_unix | zip64_version).number(2, zip64_version);
        end.number(4, first_disk).number(4, first_disk);
        end.number(8, count).number(8, count).number(8, size).number(8, offset);
        end.text(zip::locator64_mark).number(4, first_disk).number(8, offset + size).number(4, disks);
    }
    end.text(zip::end_mark).number(2, first_disk).number(2, first_disk);
    end.number(2, std::min(count, zip::full16)).number(2, std::min(count, zip::full16));
    end.number(4, std::min(size, zip::full32)).number(4, std::min(offset, zip::full32)).number(2, no_comment);
    return end.bytes;
}

} // namespace

ZipWriter::ZipWriter(std::string file) : name_(std::move(file)), unfinished_(name_ + ".unfinished") {
    std::error_code unknown;
    if (std::filesystem::exists(name_, unknown) && !std::filesystem::is_regular_file(name_, unknown)) {
        fail("{}: cannot write it: it is not a regular file", name_);
    }
    file_.open(std::filesystem::path(unfinished_), std::ios::binary);
    expect_written();
}

ZipWriter::~ZipWriter() {
    file_.close();
    std::error_code ignored;
    std::filesystem::remove(unfinished_, ignored);
}

void ZipWriter::add(std::string_view name, std::string_view bytes, std::uint32_t mode) {
    if (bytes.size() >= zip::full32) fail("{}: cannot hold {:?}, which is 4 GB or more", name_, name);
    if (name.size() > zip::full16) fail("{}: cannot hold a name of {} bytes", name_, name.size());
    const std::string packed = bytes.empty() ? "" : detail::deflate_compress(bytes, detail::CompressionLevel::normal);
    const bool shrinks = packed.size() < bytes.size();
    const std::string_view data = shrinks ? packed : bytes;
    const ZipEntry entry{.name = std::string(name),
                         .flags = zip::name_is_utf8,
                         .method = shrinks ? zip::deflated : zip::stored,
                         .crc = detail::crc32_of(bytes),
                         .packed_size = data.size(),
                         .size = bytes.size(),
                         .offset = size_};

    ZipRecord extra;
    if (entry.offset >= zip::full32) extra.number(2, zip::extra64_id).number(2, 8).number(8, entry.offset);
    const std::uint64_t version = extra.bytes.empty() ? zip_version : zip64_version;
    const std::string fields = shared_zip_fields(entry, version);
    constexpr std::uint64_t no_extra = 0, no_comment = 0, first_disk = 0, is_binary = 0, regular_file = 0100000;
    write(ZipRecord{}.text(zip::file_mark).text(fields).number(2, no_extra).text(name).bytes);
    write(data);

    ZipRecord listed;
    listed.text(zip::entry_mark).number(2, made_on_unix | version).text(fields).number(2, extra.bytes.size());
    listed.number(2, no_comment).number(2, first_disk).number(2, is_binary).number(4, (regular_file | mode) << 16);
    listed.number(4, std::min(entry.offset, zip::full32)).text(name).text(extra.bytes);
    directory_ += listed.bytes;
    ++count_;
}

void ZipWriter::finish() {
    const std::string end = zip_end_records(count_, size_, directory_.size());
    write(directory_);
    write(end);
    file_.close();
    expect_written();
    std::error_code failure;
    std::filesystem::rename(unfinished_, name_, failure);
    if (failure) fail("{}: cannot write it: {}", name_, failure.message());
}

void ZipWriter::write(std::string_view bytes) {
    file_ << bytes;
    expect_written();
    size_ += bytes.size();
}

void ZipWriter::expect_written() const {
    if (!file_) fail("{}: cannot write it: {}", name_, std::strerror(errno));
}

} // namespace reprise
