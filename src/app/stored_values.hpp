#pragma once

#include "core/encoding.hpp"

#include <reprise/app/game.hpp>
#include <reprise/world/input_frame.hpp>

#include <filesystem>
#include <vector>

namespace reprise {

/// The settings and a game's stored values, each a JSON file in the player's folder. Trouble with a file is a warning.
class StoredValues {
public:
    StoredValues(const Game& game, const std::filesystem::path& folder);

    /// What sets the values as the files have them. A damaged file is set aside, and its sound fields are kept.
    std::vector<Injection> read(const Assets& assets);
    /// Takes the values in `world` for those that need no writing.
    void note(const World& world);
    /// Writes each value that has changed since it was noted or written.
    void write_changes(const World& world);

private:
    struct Entry : detail::StoredType {
        std::filesystem::path file{};
        detail::Bytes noted{};
        bool rescued = false; ///< part of it came from a file that was set aside
        bool writable = true;
        bool warned = false;
    };

    static std::string read_entry(Entry& entry, const Assets& assets);
    static void set_aside(Entry& entry, std::string_view fault);
    static void write_entry(Entry& entry, const World& world);

    std::vector<Entry> entries_;
    detail::Bytes scratch_;
};

} // namespace reprise
