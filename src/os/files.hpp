#pragma once

#include <string>
#include <string_view>

namespace reprise {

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
