#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace reprise {

/// A file or a pipe, with no buffer. Unlike a standard stream on Windows, it lets its file be renamed or removed while
/// it is open. After a call has failed, the others do nothing.
/// What a game links uses this and no standard stream, since those bring all of <locale> into a download for the web.
class OpenFile {
public:
    enum class Mode { read, write };

    /// For writing, it makes the file or empties it.
    OpenFile(const std::filesystem::path& file, Mode mode);
    OpenFile(OpenFile&& other) noexcept : handle_(std::exchange(other.handle_, closed)), error_(other.error_) {}
    ~OpenFile() { close(); }

    /// Returns how many bytes it has read, which is 0 at the end.
    std::size_t read(std::span<char> bytes);
    /// Moves to `offset`, and reads `count` bytes; fewer if the file ends first or a call fails.
    std::string read_at(std::uint64_t offset, std::size_t count);
    void write(std::string_view bytes);
    /// Moves to so many bytes from the start. In an open file, it forgets an earlier failure.
    void seek(std::uint64_t offset);
    /// Waits until what was written is on the disk.
    void sync();
    void close();

    /// The first failure, if there was one.
    std::error_code error() const { return error_; }

private:
    static constexpr std::intptr_t closed = -1;

    std::intptr_t handle_ = closed;
    std::error_code error_;
};

struct FileStatus {
    std::int64_t modified = 0; ///< in the finest unit that the system has
    std::uint64_t size = 0;
};

/// Nothing for anything but a regular file. With MinGW, `std::filesystem` gives whole seconds, and an outdated size for
/// a file that is being written.
std::optional<FileStatus> status_of_file(const std::filesystem::path& file);

/// `name`, changed if this system reserves it: on Windows, "con.save" becomes "con+.save", and "Wait..." "Wait...+".
std::string unreserved_name(std::string name);

/// The bytes of a file or a pipe. Throws an `Error` that names it, also if it holds more than `max_size` bytes.
/// Of one that does not begin with `prefix`, it gives only the start.
std::string read_file(const std::string& file, std::size_t max_size, std::string_view prefix = {});

/// Writes a whole file in place, or throws an `Error` that names it and the cause.
void write_file(const std::string& file, std::string_view bytes);

/// Replaces `file` through a temporary file beside it, which is synced and renamed: a kill or a full disk leaves the
/// old version whole. The folder must exist. Throws an `Error` that names the file and the cause.
void write_file_atomically(const std::string& file, std::string_view bytes);

/// Throws the `Error` now that a later write would meet for want of permission.
void expect_writable(const std::string& file, bool atomically);

} // namespace reprise
