#include "app/run.hpp"

#include "app/injection.hpp"
#include "app/warn.hpp"
#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "inspector/internal.hpp"
#include "sim/internal.hpp"

#include <reprise/sim/monkey.hpp>

namespace reprise {

void Run::tick(InputFrame& live) {
    const AtExit empty_input{[&] { live.clear(); }};
    has_begun_ = true;
    match_assets_to_tick();
    reloads_.update(assets_, simulation_.tick());
    gather_input(live);
    if (on_input) on_input(live);
    recorders_.record(live);
    const Tick next = simulation_.tick() + 1;
    outputs_->before_tick(
        {.can_go_back = on_input != nullptr, .last = next == known_until() || next == options_.ticks});
    step(live);
    present_ = simulation_.tick();
    if (replaying_) check_replay();
    has_quit_ = quitting_ || (simulation_.quit_requested() && !script_.ignores_quit && !replaying_);

    if (slots_) slots_->after_tick(simulation_);
    outputs_->after_tick();
    assets_.update();
    *detail::GameSetup::of(game_).load_progress = assets_.progress();
}

void Run::gather_input(InputFrame& frame) {
    if (replaying_) {
        frame = replay_->next_input();
        return;
    }
    // Again if the run is taken over at that tick, or the save's old values would be stored over the player's.
    if (simulation_.tick() == loaded_tick_)
        frame.injections.insert(frame.injections.end(), after_load_.begin(), after_load_.end());
    if (slots_) slots_->before_tick(simulation_, frame);
    if (const auto scripted = script_.frames.find(simulation_.tick()); scripted != script_.frames.end()) {
        append_input(frame, scripted->second);
    }
    if (options_.monkey) add_monkey_input(simulation_, frame, game_.options().players);
    if (quitting_) frame.injections.push_back(event_injection(QuitRequested{}));
}

void Run::step(const InputFrame& frame) {
    try {
        if (!verifier_) return simulation_.step(frame);
        const std::string differences = verifier_->step(frame);
        if (differences.empty()) return;
        stop(fmt::format("tick {} came out differently when run again from a snapshot, so the game has state outside "
                         "its world, such as a static or a global:{}",
                         simulation_.tick() - 1, differences));
    } catch (const BrokenInvariant& broken) {
        report(broken);
    }
}

void Run::report(const BrokenInvariant& broken) {
    // The monkey and `--verify` are there to find faults.
    if (!is_shipped() || options_.monkey || options_.verify) return stop(broken.what());
    if (std::exchange(has_told_of_invariant_, true)) return;
    recorders_.keep_as_crash();
    warn("{}; the game goes on", broken.what());
    if (!recorders_.file().empty()) tell("{}", where_recorded(recorders_.file()));
}

void Run::stop(std::string_view reason) {
    stopped_ = true;
    failure_ = reason;
    recorders_.keep_as_crash();
    if (!options_.quiet) tell("error: {}", reason);
}

void Run::check_replay() {
    replay_->check();
    if (!replay_->diverged() || std::exchange(diverged_, true)) return;
    failure_ = fmt::format("{}: the replay diverges at tick {}", options_.replay, *replay_->diverged());
    tell("error: {}", failure_);
}

void Run::tick_again(const InputFrame& frame) {
    outputs_->pause(true);
    const AtExit resume{[this] { outputs_->pause(false); }};
    match_assets_to_tick();
    try {
        simulation_.step(frame);
    } catch (const BrokenInvariant& broken) {
        if (!stopped_) report(broken);
    }
}

void Run::take_over() {
    present_ = simulation_.tick();
    reloads_.pin(assets_, present_);
    reloads_.unpin(assets_, present_);
    reloads_.cut(present_);
    std::optional<Recording> so_far;
    if (replaying_) so_far.emplace(replay_->recording()).reloads = reloads_.reloads();
    recorders_.cut(so_far ? &*so_far : nullptr);
    outputs_->cut();
    script_ = {};
    failure_.clear();
    options_.monkey = replaying_ = has_quit_ = quitting_ = stopped_ = false;
}

bool Run::takes_live_input() const { return !replaying_ && !options_.monkey && simulation_.tick() >= script_.end(); }

Tick Run::known_until() const {
    return std::min(replaying_ ? replay_->recording().end : script_.end(), options_.ticks.value_or(UINT64_MAX));
}

bool Run::ended() const {
    return has_quit_ || stopped_ || (replaying_ && replay_->ended()) ||
           (options_.ticks && simulation_.tick() >= *options_.ticks);
}

void Run::finish() {
    store_values();
    // One file that cannot be written must not cost the others.
    std::string faults;
    const auto attempt = [&](FunctionRef<void()> write) {
        try {
            write();
        } catch (const Error& error) {
            faults.append(faults.empty() ? "" : "\n").append(error.what());
        }
    };
    if (!options_.save.empty()) attempt([this] { simulation_.save(options_.save); });
    attempt([this] { recorders_.finish(); });
    attempt([this] { outputs_->finish(); });
    if (!faults.empty()) throw Error(faults);
}

void Run::abandon() {
    recorders_.keep_as_crash();
    recorders_.silence();
    if (has_begun_ && !in_past()) store_values();
}

void Run::store_values() {
    if (stored_) stored_->write_changes(simulation_.world());
}

void Run::reload_assets() {
    if (in_past()) return;
    match_assets_to_tick();
    for (const AssetId id : assets_.reload_changed()) tell("reloaded {}", assets_.path_of(id));
    reloads_.update(assets_, simulation_.tick());
}

detail::ReloadLog Run::begin_reload_log() const {
    // Only a window reloads.
    if (!options_.headless) detail::internals(assets_).keep_versions();
    return replay_ ? detail::ReloadLog{replay_->recording().reloads} : detail::ReloadLog{};
}

void Run::match_assets_to_tick() {
    const Tick tick = simulation_.tick();
    if (in_past()) return reloads_.pin(assets_, tick);
    replaying_ ? reloads_.pin_recorded(assets_, tick) : reloads_.unpin(assets_, tick);
}

} // namespace reprise
