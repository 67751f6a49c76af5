#pragma once

#include "assets/internal.hpp"
#include "save/map_layout.hpp"
#include "save/schema.hpp"
#include "world/internal.hpp"

#include <reprise/assets/pixels.hpp>
#include <reprise/world/input_frame.hpp>

namespace reprise::detail {

/// What can be read of a save without unpacking its worlds.
struct SaveLabel {
    std::string game_id{};
    std::int64_t time = 0;    ///< of a slot, in microseconds since 1970
    std::uint64_t writer = 0; ///< of a slot: a random number for each run of the game
    std::string summary{};
    Pixels picture{};
    /// The `time` that each slot in the save has on disk, where that is known.
    std::map<std::string, std::int64_t> slot_times{};
};

struct SavedCheckpoints {
    std::uint64_t first = 0; ///< the number of the oldest
    std::vector<Shared<StateTree>> worlds{};
};

/// The save stores of its state trees are empty.
struct SaveContents {
    std::string engine{};
    std::string game{};   ///< its title; empty if a bare `Simulation` wrote it
    int game_version = 0; ///< `Migrations::version`
    std::vector<OpenedFile> opened{};
    std::vector<std::string> assets{};
    StateTree world{};
    std::map<Name, SavedCheckpoints> checkpoints{};
    std::map<std::string, Shared<StateTree>> slots{};
    /// The presses and releases that a `Simulation` had been given for its next step, and for the one after.
    std::vector<ActionChange> next_actions{}, taps{};

    // What the state meant in the build that saved it. Format 1 has none of these.
    std::vector<std::string> renamed{}; ///< `Renames::list`
    int ticks_per_second = 0;
    std::set<std::string> kept{}; ///< the types of kept state
    /// The first values of configuration, by the name of the scene.
    std::map<std::string, std::vector<Shared<ValueNode>>> first_values{};
    std::vector<MapLayout> maps{};
    /// What `repair_sprites` found even then, so that a load does not report it as a loss.
    std::set<std::string> sprite_problems{};
};

/// A save as it is stored. The encoded values in its state trees are in the terms of `schema`, and unchecked.
struct SaveFile {
    Schema schema{};
    SaveContents contents{};
    SaveLabel label{};
    std::uint32_t format = 2;
};

/// Throws an `Error` if the state is past a limit.
SaveFile make_save(const Universe& universe, const StateTree& tree, std::string game = {});

Bytes pack_save(const SaveFile& save);
/// The two steps of that: lays out the content; compresses it, and puts the header and the checksum around it.
Bytes serialize_content(const SaveFile& save);
Bytes pack_content(ByteView plain, const SaveLabel& label = {});
/// Its world has passed `validate_tree`, and all of it `validate_nodes`. An `Error` starts with `origin`.
SaveFile unpack_save(ByteView bytes, std::string_view origin);

/// A save of format 1 as a build without Zstandard reads it. Nothing for any other save, or one that is damaged.
std::optional<std::string> save_without_zstd(std::string_view save);

struct SplitSave {
    SaveLabel label{};
    Bytes unlabelled{}; ///< the same save with an empty label, for a recording, which has no use for a picture
};

/// Checks a save's version, size and checksum, and leaves its content packed. An `Error` starts with `origin`.
SplitSave split_label(ByteView save, std::string_view origin);
/// Whether a file ends in its checksum, so that it is not damaged, whatever its version.
bool is_intact_save(ByteView bytes);

/// A save's label lies within so many bytes of its start.
inline constexpr std::size_t max_label_end = std::size_t{256} << 10;
/// The label in the first bytes of a save; an empty one for format 1. Throws an `Error` if they are damaged.
SaveLabel read_save_label(ByteView start);

} // namespace reprise::detail
