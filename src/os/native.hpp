#pragma once

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

// What the portable files of this module need from `posix/` or `windows/`.
namespace reprise::native {

/// Whether it is a device or a pipe.
bool is_device(const std::filesystem::path& file);

/// The file that a link leads to; anything else stays as it is.
std::filesystem::path link_target(const std::filesystem::path& file);

/// Renames `from` over `to` in one step, and waits until that is on the disk.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Why this program may not write to a file, or make files in a folder.
std::error_code write_access(const std::filesystem::path& place);

/// What the environment and the account say of whoever runs this program. Any of it may be empty.
struct User {
    std::string home{};
    std::vector<std::string> names{};
};

User current_user();

} // namespace reprise::native
