#pragma once

#include <reprise/assets/assets.hpp>

#include <optional>
#include <string>

// Zstandard and MP3 are read by libraries that only a Linux system provides.
namespace reprise::cli {

/// Whether a build for this target may lack them. Throws an `Error` if there is no such target.
bool needs_conversion(const std::string& target);

/// What a build without them needs in place of a file; nothing if it can read the file as it is. Throws an `Error` if
/// the file would work only with them, and cannot be converted.
std::optional<std::string> converted_file(const Assets& assets, const AssetInfo& file);

} // namespace reprise::cli
