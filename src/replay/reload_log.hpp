#pragma once

#include "assets/versions.hpp"

#include <reprise/replay/recording.hpp>

namespace reprise::detail {

/// Which version of each file every tick of a run sees, for the files that changed while it went on.
class ReloadLog {
public:
    ReloadLog() = default;
    /// `reloads` are in order of their ticks.
    explicit ReloadLog(std::vector<Reload> reloads) : reloads_(std::move(reloads)) {}

    /// Call it before `tick` runs for the first time. Adds what has changed in `assets`, and returns that.
    std::vector<Reload> update(const Assets& assets, Tick tick);
    /// Forgets what follows `tick`.
    void cut(Tick tick);

    /// Pins the files to the versions that `tick` sees, and reloads the assets that this changes.
    void pin(const Assets& assets, Tick tick);
    /// Pins them to the versions that the run began with.
    void pin_first(const Assets& assets);
    /// Lets the disk count again, from the next `Assets::reload_changed`.
    void unpin(const Assets& assets);
    bool is_pinned() const { return is_pinned_; }

    const std::vector<Reload>& reloads() const { return reloads_; }
    /// Whether it has every version of a file that changed.
    bool has_all_of(std::string_view path) const;

private:
    std::size_t count_up_to(Tick tick) const;
    /// As they are after the first `count` reloads, but for the versions that were not kept.
    PinnedFiles files_after(std::size_t count) const;
    bool has_noted(const std::string& path, const ChangedFile& file, Tick tick) const;

    std::vector<Reload> reloads_;
    /// For each file, the version that `update` last saw.
    std::map<std::string, std::optional<std::uint64_t>> seen_;
    std::uint64_t file_changes_ = 0;
    bool is_pinned_ = false;
    /// How many of the reloads the pinned files have had; nothing once the list has changed.
    std::optional<std::size_t> pinned_count_;
};

} // namespace reprise::detail
