#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/core/function_ref.hpp>

#include <optional>
#include <string>

// A developer's build on Linux reads assets through the system's libraries, and a shipped game has fewer.
namespace reprise::cli {

/// Each lacks what the one before it lacks, and more.
enum class PackTarget {
    /// Its FreeType and libopenmpt are built from source, without zlib, Brotli or MP3.
    shipped_linux,
    /// No libmpg123 and no Zstandard.
    windows,
    /// No libsndfile and no libexif.
    web,
};

/// Throws an `Error` if there is no such target.
PackTarget pack_target_named(const std::string& name);

/// What a target needs in place of a file; nothing if it can read the file as it is. Throws an `Error` if the file
/// works here, and cannot be converted.
std::optional<std::string> converted_file(const Assets& assets, const AssetInfo& file, PackTarget target);

/// Calls `use` with one of the assets, unless it cannot be read at all.
void if_readable(const Assets& assets, const std::string& path, FunctionRef<void(const AssetSource&)> use);

using SaveConverter = FunctionRef<std::optional<std::string>(std::string_view)>;
using SourceConverter = FunctionRef<std::optional<std::string>(const AssetSource&)>;

/// Offers each save and each hot reloaded file that a recording holds, the files as a replay's loaders would see them.
/// Returns the recording with what was returned for them; nothing if that was nothing, or if it does not load.
/// `depth` counts the recordings that it lies in.
std::optional<std::string> converted_recording(const AssetSource& demo, int depth, SaveConverter convert_save,
                                               SourceConverter convert_file);

} // namespace reprise::cli
