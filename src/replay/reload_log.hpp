#pragma once

#include "assets/internal.hpp"

#include <reprise/replay/recording.hpp>

#include <set>

namespace reprise::detail {

/// Which version of each file every tick of a run sees, for the files that changed while it went on.
class ReloadLog {
public:
    ReloadLog() = default;
    /// `reloads` are in order of their ticks.
    explicit ReloadLog(std::vector<Reload> reloads);

    /// Call it before `tick` runs for the first time. Adds what has changed in `assets`, and returns that.
    std::vector<Reload> update(const Assets& assets, Tick tick);
    /// Forgets what follows `tick`.
    void cut(Tick tick);

    /// Pins the files to the versions that `tick` sees, and reloads the assets that this changes.
    void pin(const Assets& assets, Tick tick);
    /// Pins them to the versions that the run began with.
    void pin_first(const Assets& assets) const;
    /// As `pin`, but the disk still counts for the files that `update` added, which can be edited during a replay.
    void pin_recorded(const Assets& assets, Tick tick);
    /// Lets the disk count again for all, from the next `Assets::reload_changed`.
    void unpin(const Assets& assets, Tick tick);

    const std::vector<Reload>& reloads() const { return reloads_; }
    /// Whether it has every version of a file that changed.
    bool has_all_of(std::string_view path) const;

private:
    enum class PinMode { none, recorded, all };

    void set_pins(const Assets& assets, PinMode mode, std::size_t count);
    std::size_t count_up_to(Tick tick) const;
    /// As they are after the first `count` reloads, but for the versions that were not kept.
    PinnedFiles files_after(std::size_t count) const;
    bool has_noted(const std::string& path, const ChangedFile& file, Tick tick) const;

    std::vector<Reload> reloads_;
    /// The paths of those that it was made with.
    std::set<std::string> recorded_;
    /// For each file, the version that `update` last saw.
    std::map<std::string, std::optional<std::uint64_t>> seen_;
    std::uint64_t file_changes_ = 0;
    PinMode pin_mode_ = PinMode::none;
    /// How many of the reloads the pinned files have had; nothing once the list has changed.
    std::optional<std::size_t> pinned_count_;
};

} // namespace reprise::detail
