#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/sim/simulation.hpp>

#include <filesystem>
#include <map>
#include <set>

namespace reprise {

/// Keeps a game's slots as files. What it reads, and any failure, enters the simulation in an `InputFrame`, and so is
/// recorded.
///
///     auto.save             the slot
///     auto.previous.save    its last version, which is loaded if that is damaged
///     auto.backup-1.save    a version that a build could not load whole, or migrated; it is never replaced
class SlotFolder {
public:
    explicit SlotFolder(std::filesystem::path folder);

    /// An injection that sets `Saves::slots`, if the folder has slots that are not `known`.
    std::optional<Injection> listing(std::set<std::string> known = {}) const;
    /// For a run that began from a save: an injection that drops those of the save's slots that are newer here, if any.
    std::optional<Injection> outdated(const Simulation& simulation) const;
    /// Adds the files and the listing that the game waits for, and the failures since the last tick.
    void before_tick(Simulation& simulation, InputFrame& frame);
    /// Writes and deletes the slots as the game has just asked.
    void after_tick(Simulation& simulation);
    /// Whether that has changed a slot, of which the game is yet to hear.
    bool has_written() const { return !written_.empty(); }
    /// Call it before `before_tick` if those changes did not last. The game gets `SaveFailed` for each.
    void undo(const Simulation& simulation, const std::string& reason);
    /// Whether the game waits for a slot's file or a listing.
    static bool is_awaited(const Simulation& simulation);

    /// For a run that began from a save of another machine. If `file` is a slot's, it becomes the slot of its name.
    /// What this run replaces or deletes without having loaded it is kept as a backup. A failure is a warning.
    void adopt(const std::filesystem::path& file);

    /// Whether a slot in the folder is marked with an id other than this.
    bool has_other_game(const std::string& game_id) const;

    /// Gives the screen, if it is being drawn.
    std::function<Pixels()> take_picture;

private:
    /// How well this build can load a file, from best to worst.
    enum class Compatibility : std::uint8_t { whole, migrated, with_losses, incompatible };

    std::filesystem::path file_of(const std::string& name) const;
    std::filesystem::path previous_of(const std::string& slot) const { return file_of(slot + ".previous"); }
    /// Of the slots and their backups.
    std::set<std::string> names() const;

    /// Adds the slot's file to `frame`, or else a `LoadFailed`.
    void read(Simulation& simulation, const std::string& name, InputFrame& frame);
    Injection read_labels(const Simulation& simulation) const;
    void write(Simulation& simulation, const std::string& slot);
    void remove(const Simulation& simulation, const std::string& name);
    void report(const Simulation& simulation, const std::string& name, const std::string& failure);
    Compatibility compatibility_of(const Simulation& simulation, const std::string& bytes);
    /// Makes a backup of a file of the slot unless it loads as well as `enough`. Returns its bytes if it loads at all.
    std::optional<std::string> back_up_unless(const Simulation& simulation, const std::string& slot,
                                              const std::filesystem::path& file, Compatibility enough);
    /// Makes a backup, and returns its file.
    std::filesystem::path back_up(const std::string& slot, const std::filesystem::path& file) const;
    /// Makes a backup if another copy of the game has written these bytes to the slot since this run last saw it.
    void back_up_concurrent_save(const std::string& slot, const std::string& bytes);

    std::filesystem::path folder_;
    std::int64_t started_; ///< as `SaveLabel::time`
    std::uint64_t writer_;
    std::vector<Injection> failures_;
    std::map<std::string, std::uint64_t> seen_; ///< the hash of each slot's file, as this run last read or wrote it
    /// The slots that `after_tick` has just changed, each with what `seen_` had of it before.
    std::map<std::string, std::optional<std::uint64_t>> written_;
    /// The backups of what other copies wrote, by slot and writer.
    std::map<std::pair<std::string, std::uint64_t>, std::filesystem::path> concurrent_backups_;
    std::map<std::uint64_t, Compatibility> compatibilities_; ///< by the hash of a file
    std::set<std::filesystem::path> reported_backups_;       ///< the backups that were reported
    bool listed_ = false;                                    ///< whether the game has heard of the last change
};

} // namespace reprise
