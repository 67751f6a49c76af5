#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/sim/simulation.hpp>

#include <filesystem>
#include <map>
#include <set>

namespace reprise {

/// Keeps a game's slots as files. What it reads, and any failure, enters the simulation through the door.
///
///     auto.save             the slot
///     auto.previous.save    its last version, which is loaded if that is damaged
///     auto.backup-1.save    a version that a build could not load whole, or migrated; it is never replaced
class SlotFolder {
public:
    explicit SlotFolder(std::filesystem::path folder);

    /// What tells the game which slots there are, beside those that it `knows`; nothing if there are no others.
    std::optional<Injection> listing(std::set<std::string> knows = {}) const;
    /// What tells a run that began from a save which of that save's slots are newer here; nothing if none is.
    std::optional<Injection> outdated(const Simulation& simulation) const;
    /// Adds the files and the listing that the game waits for, and the failures since the last tick.
    void before_tick(Simulation& simulation, InputFrame& frame);
    /// Writes and deletes the slots as the game has just asked.
    void after_tick(Simulation& simulation);

    /// Whether a slot in the folder is marked with an id other than this.
    bool has_other_game(const std::string& game_id) const;

    /// Gives the screen, if it is being drawn.
    std::function<Pixels()> take_picture;

private:
    /// How this build would load a file.
    enum class Fit : std::uint8_t { whole, migrated, with_losses, refused };

    std::filesystem::path file_of(const std::string& name) const { return folder_ / (name + ".save"); }
    std::filesystem::path previous_of(const std::string& slot) const { return file_of(slot + ".previous"); }
    /// Of the slots and their backups.
    std::set<std::string> names() const;

    Injection read(Simulation& simulation, const std::string& name);
    Injection read_labels(const Simulation& simulation) const;
    void write(Simulation& simulation, const std::string& slot);
    void remove(const Simulation& simulation, const std::string& name);
    Fit fit_of(const Simulation& simulation, const std::string& bytes);
    /// Makes a backup of a file of the slot unless it fits as well as `enough`. Returns its bytes if it loads at all.
    std::optional<std::string> protect(const Simulation& simulation, const std::string& slot,
                                       const std::filesystem::path& file, Fit enough);
    /// Makes a backup, and returns its file.
    std::filesystem::path keep(const std::string& slot, const std::filesystem::path& file) const;
    /// Makes one if another copy of the game has written these bytes to the slot since this run last saw it.
    void keep_other_copys(const std::string& slot, const std::string& bytes);

    std::filesystem::path folder_;
    std::int64_t started_; ///< as `SaveLabel::time`
    std::uint64_t writer_;
    std::vector<Injection> failures_;
    std::map<std::string, std::uint64_t> seen_; ///< the hash of each slot's file, as this run last read or wrote it
    /// The backups of what other copies wrote, by slot and writer.
    std::map<std::pair<std::string, std::uint64_t>, std::filesystem::path> other_copys_;
    std::map<std::uint64_t, Fit> fits_;    ///< by the hash of a file
    std::set<std::filesystem::path> kept_; ///< the backups that were reported
    bool listed_ = false;                  ///< whether the game has heard of the last change
};

} // namespace reprise
