#pragma once

#include "app/run.hpp"
#include "app/warn.hpp"
#include "replay/internal.hpp"

namespace reprise {

/// Hot reloading. It notes which version of each file every tick saw, so that the past and a replay get those again.
class AssetReloader final : public TickConsumer {
public:
    /// `replayed` is the recording that the run plays, if any.
    AssetReloader(Assets& assets, const Recording* replayed)
        : assets_(assets), log_(replayed ? detail::ReloadLog{replayed->reloads} : detail::ReloadLog{}) {}

    /// Takes in the assets that have changed on disk, unless the simulation is in the past.
    void reload_changed(Run& run) {
        if (run.in_past()) return;
        match_tick(run);
        for (const AssetId id : assets_.reload_changed()) tell("reloaded {}", assets_.path_of(id));
        log_.update(assets_, run.simulation().tick());
    }

    /// Gives the assets the versions that they had at the simulation's tick.
    void match_tick(Run& run) {
        const Tick tick = run.simulation().tick();
        if (run.in_past()) return log_.pin(assets_, tick);
        if (run.replaying()) return log_.pin_recorded(assets_, tick);
        log_.unpin(assets_, tick);
    }

    const std::vector<detail::Reload>& reloads() const { return log_.reloads(); }

    void before_tick(Run& run) override {
        match_tick(run);
        log_.update(assets_, run.simulation().tick());
    }
    void before_repeat(Run& run) override { match_tick(run); }
    void cut(Run& run) override {
        const Tick tick = run.simulation().tick();
        log_.pin(assets_, tick);
        log_.unpin(assets_, tick);
        log_.cut(tick);
    }

private:
    Assets& assets_;
    detail::ReloadLog log_;
};

/// Takes in what has been loaded in the background, after each tick, and keeps `Game::load_progress` up to date.
class BackgroundLoading final : public TickConsumer {
public:
    BackgroundLoading(Assets& assets, LoadProgress& progress) : assets_(assets), progress_(progress) {}

    void after_tick(Run&) override {
        assets_.update();
        progress_ = assets_.progress();
    }

private:
    Assets& assets_;
    LoadProgress& progress_;
};

} // namespace reprise
