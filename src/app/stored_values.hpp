#pragma once

#include "core/internal.hpp"
#include "save/internal.hpp"

#include <reprise/app/game.hpp>
#include <reprise/world/input_frame.hpp>

#include <filesystem>
#include <map>
#include <vector>

namespace reprise {

/// The settings and a game's stored values, each a JSON file in the player's folder. A problem with a file is a
/// warning.
///
///     Best.json             the value
///     Best.json.previous    its last version
///     Best.json.damaged     a version that a build could not read whole; it is never replaced
///     Best.json.backup      the same for one that was migrated, or that another copy of the game wrote
class StoredValues {
public:
    /// `game` must outlive it.
    StoredValues(const Game& game, const std::filesystem::path& folder);

    /// The injections that set the values as the files have them, and report damage. A field that a file lacks, because
    /// it is damaged or of another build, comes from the newest kept version that has it.
    std::vector<Injection> read(const Assets& assets);
    /// Takes the values in `world` for those that need no writing.
    void note(const World& world);
    /// Writes each value that has changed since it was noted or written. What else has changed in its file stays.
    void write_changes(const World& world);

    /// Whether each write leaves the value before and after it in `Best.json.change`. A browser has no lock, so its
    /// page merges what two tabs write at once, and must know which fields each has changed.
    bool describes_changes = false;
    /// The language that `--language` has set. While the settings have it, the one that they had before is stored.
    std::string passing_language;

private:
    struct Entry : detail::StoredType {
        std::filesystem::path file{};
        detail::StateRule declared{};
        detail::Bytes noted{}, refused{};
        /// The JSON of the value, as this run last read or wrote it.
        std::string base{};
        /// The backups of the first and the latest that another copy wrote, by the fields that both changed.
        std::map<std::string, std::vector<std::filesystem::path>> conflicts{};
        bool is_from_other_file = false; ///< its type was renamed, and its own file is yet to be written
        bool warned = false;
    };

    /// What this build makes of a file.
    struct Reading {
        detail::AnyValue value{};
        std::string problem{}; ///< empty if it was read whole
        std::vector<detail::FieldPlace> unset{};
        bool migrated = false;
    };

    std::filesystem::path file_for(std::string_view type_name) const;
    /// What a rename makes of the type that a file is named after, if one applies to it.
    std::optional<const detail::TypeInfo*> renamed_type_in(std::string_view type_name) const;
    std::optional<std::filesystem::path> source_of(const Entry& entry) const;

    Reading read_version(const Entry& entry, const std::filesystem::path& file, const Assets& assets) const;
    Reading read_with_fallback(const Entry& entry, const std::filesystem::path& file, const Assets& assets) const;
    std::string merged_with_file(Entry& entry, const std::string& ours, const Assets& assets) const;
    const void* value_to_store(const Entry& entry, const World& world);
    void write_entry(Entry& entry, const void* current, const Assets& assets) const;

    const Game& game_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    detail::Bytes scratch_;
    Settings settings_; ///< as they were last read or stored
    bool is_passing_ = false;
};

} // namespace reprise
