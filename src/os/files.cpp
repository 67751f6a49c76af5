#include "os/files.hpp"

#include "core/internal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <random>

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

/// Two copies of a game must not share one, and in sandboxes they may have the same process id.
std::string temporary_name_for(const std::filesystem::path& file) {
    std::random_device chance;
    return fmt::format("{}.{:08x}{:08x}.tmp", file.string(), chance(), chance());
}

/// Removes the temporary files of writers that were killed. A recent one may still be in use.
void remove_leftovers(const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    const std::string start = file.filename().string() + '.';
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours{1};
    std::error_code trouble;
    for (fs::directory_iterator entry{file.parent_path() / ".", trouble}, end; entry != end; entry.increment(trouble)) {
        const std::string name = entry->path().filename();
        constexpr std::size_t digits = 16;
        const std::size_t ending = name.find_first_not_of("0123456789abcdef", start.size());
        if (!name.starts_with(start) || ending != start.size() + digits || name.substr(ending) != ".tmp") continue;
        if (entry->last_write_time(trouble) < long_ago && !trouble) fs::remove(*entry, trouble);
    }
}

int replace_whole_file(const std::filesystem::path& file, std::string_view bytes) {
    remove_leftovers(file);
    const std::string temporary = temporary_name_for(file);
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

std::string read_file(const std::string& file, std::size_t max_size, std::string_view prefix) {
    // A pipe has no size, and a file may grow.
    std::error_code unknown;
    std::uintmax_t expected = std::filesystem::file_size(file, unknown);
    if (unknown) expected = 0;

    const auto close_stream = [](std::FILE* opened) { std::fclose(opened); };
    const std::unique_ptr<std::FILE, decltype(close_stream)> stream{std::fopen(file.c_str(), "rb")};
    std::string bytes;
    char block[1 << 16];
    while (stream && !std::feof(stream.get()) && !std::ferror(stream.get())) {
        const std::size_t count = std::fread(block, 1, sizeof block, stream.get());
        if (expected > max_size || bytes.size() + count > max_size) {
            fail("{}: it is larger than the limit of {} MB", file, max_size >> 20);
        }
        bytes.append(block, count);
        if (!bytes.starts_with(prefix)) break;
        if (expected > bytes.capacity()) bytes.reserve(expected);
    }
    if (!stream || std::ferror(stream.get())) fail("{}: cannot read it: {}", file, std::strerror(errno));
    return bytes;
}

void write_file(const std::string& file, std::string_view bytes) {
    if (const int cause = write_whole_file(file, bytes, false))
        fail("{}: cannot write it: {}", file, std::strerror(cause));
}

void write_file_atomically(const std::string& file, std::string_view bytes) {
    // A rename would put a plain file in the place of a device, a pipe or a link.
    std::error_code missing;
    const bool is_device = std::filesystem::is_other(file, missing);
    const std::filesystem::path target = std::filesystem::canonical(file, missing);
    const int cause = is_device ? write_whole_file(file, bytes, false)
                                : replace_whole_file(missing ? std::filesystem::path{file} : target, bytes);
    if (cause != 0) fail("{}: cannot write it: {}", file, std::strerror(cause));
}

void expect_writable(const std::string& file, bool atomically) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    const fs::path target = fs::weakly_canonical(fs::absolute(file), unknown);
    const bool in_place = atomically ? fs::is_other(file, unknown) : fs::exists(file, unknown);
    if (access(in_place ? file.c_str() : target.parent_path().c_str(), W_OK) == 0) return;
    fail("{}: cannot write it: {}", file, std::strerror(errno));
}

} // namespace reprise
