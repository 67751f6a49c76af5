#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// Replaces `file` through a temporary file beside it, which is synced and renamed: a kill or a full disk leaves the
/// old version whole. The folder must exist. Throws an `Error` that names the file and the cause.
void write_file_atomically(const std::string& file, std::string_view bytes);

} // namespace reprise
