#include "os/read_file.hpp"

#include "core/internal.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

namespace reprise {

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

} // namespace reprise
