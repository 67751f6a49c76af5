#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string_view>

namespace reprise {

/// Bytes with a position, for the libraries that read through callbacks.
struct MemoryFile {
    std::string_view bytes{};
    std::int64_t position = 0;

    static MemoryFile& of(void* handle) { return *static_cast<MemoryFile*>(handle); }

    std::int64_t size() const { return std::ssize(bytes); }

    std::size_t read(void* to, std::size_t count) {
        const std::size_t copied = bytes.copy(static_cast<char*>(to), count, position);
        position += static_cast<std::int64_t>(copied);
        return copied;
    }

    /// As `lseek`, but it stops at either end.
    std::int64_t seek(std::int64_t offset, int whence) {
        const std::int64_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position : size();
        position = origin + std::clamp(offset, -origin, size() - origin);
        return position;
    }
};

} // namespace reprise
