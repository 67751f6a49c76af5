#pragma once

#include "garden/garden.hpp"
#include "inspector/playback.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::inspector {

using namespace garden;
using testing::ElementsAre;
using testing::HasSubstr;

inline Rulebook garden_rules() {
    Rulebook book;
    add_rules(book);
    return book;
}

inline constexpr auto never = [] { return false; };

inline void play_on(Playback& playback, int ticks) {
    playback.paused = false;
    playback.advance(ticks, never);
}

inline void go_there(Playback& playback, Tick tick) {
    playback.seek(tick);
    playback.advance(0, never);
}

/// The garden under a `Playback`, with a player who sows on each tick that ends in 05, and walks to and fro.
struct Played final : InspectedRun {
    explicit Played(std::size_t memory_cap = 256 << 20, const Garden& garden = {},
                    const Rulebook& rules = garden_rules())
        : sim(rules), playback(*this, memory_cap) {
        sim.start(garden);
        playback.begin();
        playback.watched = true;
        hashes.push_back(sim.hash());
    }

    Simulation& simulation() override { return sim; }
    const InputFrame& newest_input() const override { return input; }
    void take_over() override { hashes.resize(sim.tick() + 1); }
    bool ended() const override { return sim.tick() >= end; }
    std::string_view failure() const override { return {}; }
    bool takes_live_input() const override { return true; }
    bool replaying() const override { return false; }
    Tick known_until() const override { return 0; }

    void inject(Injection edit) override { edits.push_back(std::move(edit)); }
    void tick() override {
        input = {.injections = std::exchange(edits, {})};
        const Tick tick = sim.tick();
        if (tick % 100 == 5 || tick % 100 == 6)
            input.actions.push_back({actions::confirm, {tick % 100 == 5 ? 1.f : 0.f, 0}});
        if (tick % 70 == 20) input.actions.push_back({actions::left, {tick % 140 == 20 ? 1.f : 0.f, 0}});
        sim.step(input);
        hashes.push_back(sim.hash());
    }
    void repeat_tick(const InputFrame& frame) override {
        ++repeats;
        sim.step(frame);
    }

    void play(int ticks) { play_on(playback, ticks); }
    void arrive() { playback.advance(0, never); }
    void go_to(Tick tick) { go_there(playback, tick); }
    /// Sets the field with that number.
    template <class T>
    void edit(std::size_t field, const std::string& json, Entity entity = {}) {
        const T& value = entity ? sim.world().get<T>(entity) : sim.world().get<T>();
        playback.edits().change({detail::type_of<T>(), &value, entity}, {.path = {field}, .json = json});
    }

    Simulation sim;
    Playback playback;
    std::vector<Injection> edits;
    InputFrame input;
    /// Of the state before each tick, the first time.
    std::vector<std::uint64_t> hashes;
    Tick end = UINT64_MAX;
    int repeats = 0;
};

} // namespace reprise::inspector
