#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// Replaces `file` through a temporary file beside it, which is synced and renamed: a kill or a full disk leaves the
/// old version whole. The folder must exist. Throws an `Error` that names the file and the cause.
void write_file_atomically(const std::string& file, std::string_view bytes);

/// Throws the `Error` now that a later write would meet for want of permission.
void expect_writable(const std::string& file, bool atomically);

} // namespace reprise
