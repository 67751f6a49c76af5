#pragma once

#include "save/schema.hpp"
#include "world/image.hpp"

namespace reprise::detail {

class Universe;

struct SavedCheckpoints {
    std::uint64_t first = 0; ///< the number of the oldest
    std::vector<Shared<StateImage>> worlds{};
};

/// The vaults of its images are empty.
struct SaveContents {
    std::string engine{};
    std::string game{};   ///< its title; empty if a bare `Simulation` wrote it
    int game_version = 0; ///< `Migrations::version`
    std::vector<std::string> opened{};
    std::vector<std::string> assets{};
    StateImage world{};
    std::map<Name, SavedCheckpoints> checkpoints{};
    std::map<std::string, Shared<StateImage>> slots{};
};

/// A save as it is stored. The encoded values in its images are in the terms of `schema`, and unchecked.
struct SaveFile {
    Schema schema{};
    SaveContents contents{};
};

/// Throws an `Error` if the state could not be loaded again.
SaveFile make_save(const Universe& universe, const StateImage& image, std::string game = {});

Bytes pack_save(const SaveFile& save);
/// The two steps of that: lays out the content; compresses it, and puts the header and the checksum around it.
Bytes plain_save(const SaveFile& save);
Bytes seal_save(ByteView plain);
/// Its world has passed `check_image`, and all of it `check_shapes`. An `Error` starts with `origin`.
SaveFile unpack_save(ByteView bytes, std::string_view origin);

/// Reads what lies between the size and the checksum of a save of format 1.
SaveFile read_save_format_1(ByteView packed);

} // namespace reprise::detail
