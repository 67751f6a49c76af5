#pragma once

#include "save/schema.hpp"
#include "world/image.hpp"

namespace reprise::detail {

struct SavedSite {
    std::string file{};
    int line = 0;
};

struct SavedWorld {
    StateImage image{};
    /// Where each pending event was sent, scene by scene.
    std::vector<SavedSite> sources{};
};

struct SaveContents {
    std::string engine{};
    std::string game{};   ///< its title; empty if a bare `Simulation` wrote it
    int game_version = 0; ///< `Migrations::version`
    std::vector<std::string> opened{};
    std::vector<std::string> assets{};
    SavedWorld world{};
    std::map<Name, std::vector<SavedWorld>> checkpoints{};
    std::map<std::string, SavedWorld> slots{};
};

/// A save as it is stored. The `Values` in its images are in the terms of `schema`, and unchecked.
struct SaveFile {
    Schema schema{};
    SaveContents contents{};
};

/// Throws an `Error` if the state could not be loaded again.
SaveFile make_save(const Universe& universe, const StateImage& image, std::string game = {});

Bytes pack_save(const SaveFile& save);
/// The last step of that: compresses the content, and puts the header and the checksum around it.
Bytes seal_save(ByteView plain);
/// An `Error` starts with `origin`.
SaveFile unpack_save(ByteView bytes, std::string_view origin);

/// Calls `visit` for each `Values` of an image that has a type, with how many values it holds.
void each_values(const StateImage& image, FunctionRef<void(const Values&, std::size_t count)> visit);

} // namespace reprise::detail
