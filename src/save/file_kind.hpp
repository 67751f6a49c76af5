#pragma once

#include "save/byte_reader.hpp"

#include <string>

// How the engine's own files begin: a magic word and a format version.
namespace reprise::detail {

struct FileKind {
    std::string_view magic;
    std::uint32_t version;
    std::string_view noun;
    std::string_view flag; ///< that opens it
};

inline constexpr FileKind save_kind{"REPRISE-SAVE", 2, "save", "--load"};
inline constexpr FileKind recording_kind{"REPRISE-PLAY", 2, "recording", "--replay"};

/// Neither kind is read if it is larger, packed or unpacked.
inline constexpr std::size_t max_stored_file_size = std::size_t{512} << 20;

/// The bytes of a file that may be of either kind; of any other, only enough to tell so.
std::string read_stored_file(const std::string& file);

void begin_file(const FileKind& kind, Bytes& out);
/// Takes the beginning and returns the version. Throws an `Error` for another kind of file, or a newer one.
std::uint32_t expect_file(const FileKind& kind, ByteReader& in);

/// The version of Reprise that writes files.
std::string engine_version();

} // namespace reprise::detail
