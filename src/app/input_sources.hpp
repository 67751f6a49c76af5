#pragma once

#include "app/run.hpp"
#include "sim/internal.hpp"

#include <reprise/replay/replay.hpp>
#include <reprise/sim/monkey.hpp>

#include <fmt/core.h>

// The sources that play in the player's place. Each ends when the player takes over.
namespace reprise {

/// `--script`.
class ScriptInput final : public InputSource {
public:
    explicit ScriptInput(const Script& script) : script_(script) {}

    void fill(Run& run, InputFrame& frame) override {
        const auto scripted = script_.frames.find(run.simulation().tick());
        if (scripted != script_.frames.end()) append_input(frame, scripted->second);
    }
    SourceTraits traits() const override {
        return {.controls_until = script_.end(), .known_until = script_.end(), .ignores_quit = script_.ignores_quit};
    }

private:
    const Script& script_;
};

/// `--monkey`.
class MonkeyInput final : public InputSource {
public:
    explicit MonkeyInput(int players) : players_(players) {}

    void fill(Run& run, InputFrame& frame) override { add_monkey_input(run.simulation(), frame, players_); }
    SourceTraits traits() const override { return {.controls_until = UINT64_MAX, .ignores_quit = true}; }

private:
    int players_;
};

/// `--replay`. As a consumer, it checks each tick against the recording.
class ReplayInput final : public InputSource, public TickConsumer {
public:
    ReplayInput(Replay& replay, std::string file) : replay_(replay), file_(std::move(file)) {}

    void fill(Run&, InputFrame& frame) override { frame = replay_.next_input(); }
    SourceTraits traits() const override {
        const Recording& recording = replay_.recording();
        return {
            .controls_until = UINT64_MAX, .known_until = recording.end, .ignores_quit = true, .recording = &recording};
    }

    void after_tick(Run& run) override {
        if (reported_ || !run.replaying()) return;
        replay_.check();
        reported_ = replay_.diverged().has_value();
        if (reported_) run.report(fmt::format("{}: the replay diverges at tick {}", file_, *replay_.diverged()));
    }

private:
    Replay& replay_;
    std::string file_;
    bool reported_ = false;
};

} // namespace reprise
