#include "core/atomic_file.hpp"

#include "core/fail.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace reprise {
namespace {

/// Returns 0, or the `errno` of the step that failed.
int write_whole_file(const std::string& file, std::string_view bytes, bool synced) {
    std::FILE* stream = std::fopen(file.c_str(), "wb");
    if (!stream) return errno;
    const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream) == 1) &&
                         std::fflush(stream) == 0 && (!synced || fsync(fileno(stream)) == 0);
    const int cause = written ? 0 : errno;
    return std::fclose(stream) == 0 || !written ? cause : errno;
}

/// Makes a rename outlast a power cut, on file systems that can.
void sync_folder(const std::filesystem::path& folder) {
    const int descriptor = open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

int replace_whole_file(const std::filesystem::path& file, std::string_view bytes) {
    // Two copies of a game must not share a temporary file.
    const std::string temporary = fmt::format("{}.{}.tmp", file.string(), getpid());
    int cause = write_whole_file(temporary, bytes, true);
    if (cause == 0 && std::rename(temporary.c_str(), file.c_str()) != 0) cause = errno;
    if (cause == 0) {
        sync_folder(file.parent_path());
    } else {
        std::remove(temporary.c_str());
    }
    return cause;
}

} // namespace

void write_file_atomically(const std::string& file, std::string_view bytes) {
    // A rename would put a plain file in the place of a device, a pipe or a link.
    std::error_code missing;
    const bool is_device = std::filesystem::is_other(file, missing);
    const std::filesystem::path target = std::filesystem::canonical(file, missing);
    const int cause = is_device ? write_whole_file(file, bytes, false)
                                : replace_whole_file(missing ? std::filesystem::path{file} : target, bytes);
    if (cause != 0) fail("{}: cannot write it: {}", file, std::strerror(cause));
}

} // namespace reprise
