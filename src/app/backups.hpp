#pragma once

#include <reprise/core/function_ref.hpp>

#include <filesystem>
#include <optional>
#include <string>

// What slots and stored values share: no file of the player's is replaced unless it was read whole, or is kept.
namespace reprise {

bool file_exists(const std::filesystem::path& file);
/// Nothing if it cannot be read, or is larger than a save may be.
std::optional<std::string> try_read_file(const std::filesystem::path& file);

/// Keeps a file under the first name from `name_of(1)` on that is free, unless one before that has the same bytes, and
/// returns that name. It is copied or, if it cannot be read, moved. Throws an `Error` if that fails.
std::filesystem::path keep_backup(const std::filesystem::path& file, FunctionRef<std::filesystem::path(int)> name_of);

/// Writes the version to fall back on. If that fails, the write of the new version most likely does too, and says why.
void keep_previous(const std::filesystem::path& previous, std::string_view bytes);

/// `message` without the paths of the folder, so that it can be shown to the player and recorded.
std::string without_folder(std::string message, const std::filesystem::path& folder);

} // namespace reprise
