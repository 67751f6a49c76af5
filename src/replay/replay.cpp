#include <reprise/replay/replay.hpp>

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "replay/reload_log.hpp"
#include "sim/internal.hpp"

#include <algorithm>
#include <set>

namespace reprise {
namespace {

/// Gives `assets` the files that the run opened, and the versions that it began with.
void prepare_assets(Recording& recording, const Assets& assets) {
    const detail::AssetsInternals internals = detail::internals(assets);
    // First, for an opened file may be in the recording alone.
    detail::ReloadLog{recording.reloads}.pin_first(assets);
    // Those that are open already were given again by the game's flags.
    for (std::size_t i = internals.opened().size(); i < recording.opened.size(); ++i) {
        try {
            internals.reopen(recording.opened[i]);
        } catch (const Error& error) {
            fail("its run had opened {}; if it has moved, give the game's flag for it again", error.what());
        }
    }
    for (detail::FileHash& asset : recording.assets) asset.path = internals.local_form(asset.path);
    for (detail::Reload& reload : recording.reloads) reload.path = internals.local_form(reload.path);
    detail::ReloadLog{recording.reloads}.pin_first(assets);
}

/// Takes out of a recording the input that would stop the game, and says what that was.
std::vector<std::string> drop_unusable_input(Recording& recording, const Rulebook& rules, const Assets& assets) {
    prepare_assets(recording, assets);
    std::set<std::string> warnings;
    const auto is_unknown = [&](const ActionChange& change) {
        if (std::ranges::count(rules.actions(), change.action, &ActionInfo::action) > 0) return false;
        warnings.insert(fmt::format("the game no longer has the action \"{}\"", change.action.name.view()));
        return true;
    };
    const auto is_unreadable = [&](const Injection& injection) {
        try {
            const detail::TypeInfo& type = detail::type_named(injection.type);
            if (!type.construct) fail("a {} cannot come from outside", type.name);
            detail::read_json(injection.json, type.short_name, type, detail::AnyValue{type}.get(),
                              &detail::internals(assets).names());
            return false;
        } catch (const Error& error) {
            warnings.insert(fmt::format("some recorded input was left out: {}", error.what()));
            return true;
        }
    };
    std::erase_if(recording.options.injections, is_unreadable);
    for (auto& [tick, frame] : recording.frames) {
        std::erase_if(frame.actions, is_unknown);
        std::erase_if(frame.injections, is_unreadable);
    }
    return {warnings.begin(), warnings.end()};
}

} // namespace

Replay::Replay(const Rulebook& rules, const Assets& assets, Recording recording)
    : recording_(std::move(recording)),
      own_assets_(recording_.reloads.empty() ? nullptr : detail::internals(assets).copy()),
      left_out_(drop_unusable_input(recording_, rules, own_assets_ ? *own_assets_ : assets)),
      simulation_(rules, own_assets_ ? *own_assets_ : assets, recording_.options) {
    if (own_assets_) reloads_ = std::make_shared<detail::ReloadLog>(recording_.reloads);
}

Replay::Replay(const Rulebook& rules, Assets& assets, Recording recording, detail::InPlace)
    : recording_(std::move(recording)), left_out_(drop_unusable_input(recording_, rules, assets)),
      simulation_(rules, assets, recording_.options) {}

void Replay::start() {
    if (recording_.save.empty()) {
        simulation_.start();
    } else {
        const auto warnings =
            detail::load_from_bytes(simulation_, detail::bytes_of(recording_.save), "the recording's save");
        left_out_.insert(left_out_.end(), warnings.begin(), warnings.end());
        if (simulation_.tick() != recording_.begin) fail("the recording is damaged: its save is of another tick");
    }
    started_ = true;
    check();
}

void Replay::step() {
    if (!started_) start();
    if (ended()) return;
    // The caller may have restored a snapshot.
    reload_assets();
    simulation_.step(next_input());
    check();
}

void Replay::reload_assets() {
    if (reloads_) reloads_->pin(*own_assets_, simulation_.tick());
}

const InputFrame& Replay::next_input() const {
    const auto frame = recording_.frames.find(simulation_.tick());
    return frame != recording_.frames.end() ? frame->second : no_input_;
}

void Replay::check() {
    reload_assets();
    const Tick tick = simulation_.tick(), index = tick - recording_.begin;
    if (diverged_ || tick < std::max(recording_.begin, recording_.checked_from)) return;
    const bool differs =
        index < recording_.checks.size()
            ? detail::tick_checksum(simulation_) != recording_.checks[index]
            : tick == recording_.end && recording_.final_hash && simulation_.hash() != recording_.final_hash;
    if (differs) diverged_ = index == 0 ? tick : tick - 1;
}

std::vector<std::string> Replay::warnings() const {
    std::vector<std::string> all = left_out_;
    if (recording_.checked_from > recording_.begin) {
        all.push_back(fmt::format(
            "its checks are of an older kind, so a divergence{} would not be noticed",
            recording_.checked_from > recording_.end ? "" : fmt::format(" before tick {}", recording_.checked_from)));
    }
    const detail::ReloadLog log{recording_.reloads};
    for (const detail::FileHash& asset : recording_.assets) {
        if (log.has_all_of(asset.path)) continue;
        const std::uint64_t now = detail::internals(simulation_.world().assets()).hash_of(asset.path);
        if (now == asset.hash) continue;
        all.push_back(fmt::format("the asset \"{}\" {} since it was recorded", asset.path,
                                  now == 0 ? "has gone" : "has changed"));
    }
    for (const detail::Reload& reload : recording_.reloads) {
        if (reload.first && reload.bytes) continue;
        all.push_back(
            fmt::format("the asset \"{}\" was reloaded before tick {} of the recorded run, and is not in the recording",
                        reload.path, reload.tick));
    }
    return all;
}

} // namespace reprise
