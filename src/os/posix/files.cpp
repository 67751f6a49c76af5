#include "os/files.hpp"

#include "os/native.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace reprise {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

} // namespace

OpenFile::OpenFile(const std::filesystem::path& file, Mode mode)
    : handle_(open(file.c_str(), O_CLOEXEC | (mode == Mode::read ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC), 0666)) {
    if (handle_ == closed) error_ = last_error();
}

std::size_t OpenFile::read(std::span<char> bytes) {
    while (!error_) {
        const ssize_t count = ::read(static_cast<int>(handle_), bytes.data(), bytes.size());
        if (count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR) error_ = last_error();
    }
    return 0;
}

void OpenFile::write(std::string_view bytes) {
    while (!error_ && !bytes.empty()) {
        const ssize_t count = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
        if (count < 0 && errno != EINTR) error_ = last_error();
    }
}

void OpenFile::seek(std::uint64_t offset) {
    if (handle_ == closed) return;
    const bool moved = lseek(static_cast<int>(handle_), static_cast<off_t>(offset), SEEK_SET) >= 0;
    error_ = moved ? std::error_code{} : last_error();
}

void OpenFile::sync() {
    if (!error_ && fsync(static_cast<int>(handle_)) != 0) error_ = last_error();
}

void OpenFile::close() {
    if (handle_ == closed) return;
    if (::close(static_cast<int>(std::exchange(handle_, closed))) != 0 && !error_) error_ = last_error();
}

std::optional<FileStatus> status_of_file(const std::filesystem::path& file) {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(file, error);
    if (error) return std::nullopt;
    const auto modified = std::filesystem::last_write_time(file, error).time_since_epoch();
    return FileStatus{static_cast<std::int64_t>(modified.count()), size};
}

std::string unreserved_name(std::string name) { return name; }

bool native::is_device(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::is_other(file, missing);
}

std::filesystem::path native::link_target(const std::filesystem::path& file) {
    std::error_code missing;
    const std::filesystem::path target = std::filesystem::canonical(file, missing);
    return missing ? file : target;
}

std::error_code native::replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    // Not every file system can sync a folder.
    if (!error) OpenFile{to.parent_path() / ".", OpenFile::Mode::read}.sync();
    return error;
}

std::error_code native::write_access(const std::filesystem::path& place) {
    return access(place.c_str(), W_OK) == 0 ? std::error_code{} : last_error();
}

} // namespace reprise
