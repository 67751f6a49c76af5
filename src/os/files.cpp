#include "os/files.hpp"

#include "core/internal.hpp"
#include "os/native.hpp"

#include <random>

namespace reprise {
namespace {

std::error_code write_whole_file(const std::filesystem::path& file, std::string_view bytes, bool synced) {
    OpenFile opened{file, OpenFile::Mode::write};
    opened.write(bytes);
    if (synced) opened.sync();
    opened.close();
    return opened.error();
}

void expect_written(const std::string& file, std::error_code error) {
    if (error) fail("{}: cannot write it: {}", file, error.message());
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
        const std::string name = entry->path().filename().string();
        constexpr std::size_t digits = 16;
        const std::size_t ending = name.find_first_not_of("0123456789abcdef", start.size());
        if (!name.starts_with(start) || ending != start.size() + digits || name.substr(ending) != ".tmp") continue;
        if (entry->last_write_time(trouble) < long_ago && !trouble) fs::remove(*entry, trouble);
    }
}

std::error_code replace_whole_file(const std::filesystem::path& file, std::string_view bytes) {
    remove_leftovers(file);
    const std::filesystem::path temporary = temporary_name_for(file);
    std::error_code error = write_whole_file(temporary, bytes, true), ignored;
    if (!error) error = native::replace_file(temporary, file);
    if (error) std::filesystem::remove(temporary, ignored);
    return error;
}

} // namespace

std::string OpenFile::read_at(std::uint64_t offset, std::size_t count) {
    seek(offset);
    std::string bytes(count, '\0');
    std::span<char> rest{bytes};
    while (!rest.empty()) {
        const std::size_t got = read(rest);
        if (got == 0) break;
        rest = rest.subspan(got);
    }
    bytes.resize(count - rest.size());
    return bytes;
}

std::string read_file(const std::string& file, std::size_t max_size, std::string_view prefix) {
    // A pipe has no size, and a file may grow.
    const std::uint64_t expected = status_of_file(file).value_or(FileStatus{}).size;
    OpenFile opened{file, OpenFile::Mode::read};
    std::string bytes;
    char block[1 << 16];
    while (const std::size_t count = opened.read(block)) {
        if (expected > max_size || bytes.size() + count > max_size) {
            fail("{}: it is larger than the limit of {} MB", file, max_size >> 20);
        }
        bytes.append(block, count);
        if (bytes.size() >= prefix.size() && !bytes.starts_with(prefix)) break;
        if (expected > bytes.capacity()) bytes.reserve(expected);
    }
    if (opened.error()) fail("{}: cannot read it: {}", file, opened.error().message());
    return bytes;
}

void write_file(const std::string& file, std::string_view bytes) {
    expect_written(file, write_whole_file(file, bytes, false));
}

void write_file_atomically(const std::string& file, std::string_view bytes) {
    // A rename would put a plain file in the place of a device, a pipe or a link.
    expect_written(file, native::is_device(file) ? write_whole_file(file, bytes, false)
                                                 : replace_whole_file(native::link_target(file), bytes));
}

void expect_writable(const std::string& file, bool atomically) {
    std::error_code unknown;
    const bool in_place = native::is_device(file) || (!atomically && std::filesystem::exists(file, unknown));
    const std::filesystem::path folder = std::filesystem::absolute(native::link_target(file)).parent_path();
    expect_written(file, native::write_access(in_place ? std::filesystem::path{file} : folder));
}

} // namespace reprise
