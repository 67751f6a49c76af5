#include "playing.hpp"

#include <reprise/sequence/sequence.hpp>
#include <reprise/sequence/steps.hpp>

#include <gmock/gmock.h>

namespace reprise::test::soundtrack {

struct Fanfare {
    Sound sound{};
};

TEST(SkippedSequence, PlaysNoneOfItsEffectsButStartsItsLoops) {
    Assets assets;
    const Sound steady = add_sound(assets, "steady", Samples(Mixer::rate * 2, 0.125f));
    Rulebook rules;
    rules.scene<Field>().sequence<Fanfare>().wait(0.5f).run([](World& world, const Fanfare& it) {
        world.send(PlaySound{.sound = it.sound, .volume = 2});
        world.send(PlaySound{.sound = it.sound, .loop = true});
    });
    const auto level_after = [&](bool skips) {
        Simulation sim{rules, assets};
        sim.start(Field{});
        Soundtrack sound{sim};
        const Entity instance = start_sequence(sim.world(), Fanfare{steady});
        if (skips) skip_sequence(sim.world(), instance);
        float level = 0;
        for (int tick = 0; tick < 40; ++tick) {
            sim.step();
            level = sound.mix_tick().back();
        }
        return level;
    };
    EXPECT_EQ(level_after(false), 0.375f);
    EXPECT_EQ(level_after(true), 0.125f);
}

} // namespace reprise::test::soundtrack
