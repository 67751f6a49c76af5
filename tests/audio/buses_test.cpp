#include "playing.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace reprise::test::soundtrack {

using testing::HasSubstr;
using testing::ThrowsMessage;

class AudioBuses : public testing::Test {
protected:
    World& world() { return game.sim.world(); }

    static double decibels(double ratio) { return 20 * std::log10(ratio); }

    static double rms(const Samples& samples, double from_seconds, double to_seconds) {
        const auto first = std::lround(from_seconds * Mixer::rate), end = std::lround(to_seconds * Mixer::rate);
        double sum = 0;
        for (auto i = first; i < end; ++i) sum += samples.at(i) * samples.at(i);
        return std::sqrt(sum / static_cast<double>(end - first));
    }

    Sound noise(double seconds) {
        Random random{1};
        Samples samples(std::lround(seconds * Mixer::rate));
        for (float& sample : samples) sample = random.uniform(-0.1f, 0.1f);
        return add_sound(assets, "noise", samples);
    }

    /// The level on the left once a bus has glided to its settings.
    float settled() { return game.run(9).left.back(); }

    Assets assets;
    Sound steady = add_sound(assets, "steady", Samples(Mixer::rate / 2, 0.25f));
    Playing game{assets};
};

TEST_F(AudioBuses, AVolumeAppliesToItsBusAloneAndTheMastersToAll) {
    world().send(SetBus{.bus = "voice", .volume = 0.5f});
    world().send(PlaySound{.sound = steady, .loop = true, .bus = "voice"});
    EXPECT_EQ(game.run(1).left.front(), 0.125f);
    world().send(PlaySound{.sound = steady, .loop = true});
    EXPECT_EQ(settled(), 0.375f);
    world().send(SetBus{.bus = "master", .volume = 2});
    EXPECT_EQ(settled(), 0.75f);
    game.sound.set_volumes({}, {{"effects", 0.5f}, {"voice", 0.0f}});
    EXPECT_EQ(settled(), 0.25f);
}

TEST_F(AudioBuses, StopSoundSelectsByBus) {
    world().send(PlaySound{.sound = steady, .loop = true, .bus = "voice"});
    world().send(PlaySound{.sound = steady, .volume = 2, .loop = true});
    game.run(1);
    world().send(StopSound{.bus = "voice"});
    EXPECT_EQ(settled(), 0.5f);
}

TEST_F(AudioBuses, TheLowPassIsThreeDecibelsDownAtItsCutoffAndFallsTwelveAnOctave) {
    world().send(SetBus{.bus = "effects", .low_pass = 600});
    for (const int hertz : {60, 600, 2400}) {
        world().send(PlaySound{add_sound(assets, std::to_string(hertz), tone(hertz, 0.3, Mixer::rate, 0.25))});
    }
    game.run(6);
    const Samples heard = game.run(6).left;
    EXPECT_NEAR(decibels(level_of(60, heard) / 0.25), 0, 0.01);
    EXPECT_NEAR(decibels(level_of(600, heard) / 0.25), -3.01, 0.02);
    EXPECT_NEAR(decibels(level_of(2400, heard) / 0.25), -24.2, 0.2);
}

TEST_F(AudioBuses, NoChangeClicks) {
    const Samples hum = tone(100, 0.5);
    world().send(PlaySound{.sound = add_sound(assets, "hum", hum), .loop = true});
    int tick = 1;
    for (const SetBus& change : {SetBus{.low_pass = 20}, SetBus{.low_pass = SetBus::no_low_pass}, SetBus{.volume = 0},
                                 SetBus{.volume = 1, .reverb = Reverb{0.2f}}, SetBus{.reverb = Reverb{}}}) {
        world().send(change, {.after = tick += 7});
    }
    EXPECT_LT(largest_jump(game.run(45).left), 2 * largest_jump(hum));
}

TEST_F(AudioBuses, AReverbDecaysBySixtyDecibelsInItsTimeAndThenIsSilent) {
    world().send(SetBus{.bus = "effects", .reverb = Reverb{.amount = 1, .seconds = 0.6f, .damping = 0}});
    world().send(PlaySound{noise(0.05)});
    const Stereo heard = game.run(96);
    EXPECT_NEAR(decibels(rms(heard.left, 0.8, 0.9) / rms(heard.left, 0.2, 0.3)), -60, 2);
    EXPECT_GT(error_between(heard.left, heard.right), 0.02f);
    EXPECT_EQ(rms(heard.left, 1.5, 1.6), 0);
}

TEST_F(AudioBuses, AFullReverbIsAboutAsLoudAsTheSoundWhateverItsLength) {
    const Sound hiss = noise(1.5);
    for (const float seconds : {0.2f, 3.0f}) {
        Playing room{assets};
        room.sim.world().send(SetBus{.reverb = Reverb{.amount = 1, .seconds = seconds, .damping = 0}});
        room.sim.world().send(PlaySound{hiss});
        const Samples heard = room.run(90).left;
        EXPECT_NEAR(decibels(rms(heard, 1.3, 1.5) / rms(heard, 0, 0.02)), 3, 1.5) << seconds;
    }
}

TEST_F(AudioBuses, DampingTakesTheHighFrequenciesFirstAndAReverbThatIsTurnedOffRingsOut) {
    const Sound hiss = noise(0.05);
    const auto brightness = [&](float damping) {
        Playing room{assets};
        room.sim.world().send(SetBus{.reverb = Reverb{.amount = 1, .damping = damping}});
        room.sim.world().send(PlaySound{hiss});
        room.sim.world().send(SetBus{.reverb = Reverb{}}, {.after = 5});
        room.run(20);
        const Samples tail = room.run(6).left;
        EXPECT_GT(peak_of(tail), 1e-3f);
        return largest_jump(tail) / peak_of(tail);
    };
    EXPECT_LT(brightness(0.8f), brightness(0) / 3);
}

TEST_F(AudioBuses, ARewindAndMutingCutAReverbOff) {
    const Sound hiss = noise(0.02);
    world().send(SetBus{.reverb = Reverb{.amount = 1, .seconds = 20}});
    game.run(1);
    const auto silence = game.sim.snapshot();
    const auto ringing = [&] {
        game.run(2);
        return peak_of(game.run(6).left);
    };
    world().send(PlaySound{hiss});
    EXPECT_GT(ringing(), 1e-3f);
    game.sim.restore(silence);
    EXPECT_LT(ringing(), 1e-9f);

    world().send(PlaySound{hiss});
    EXPECT_GT(ringing(), 1e-3f);
    game.sound.set_volumes({.master = 0});
    EXPECT_LT(ringing(), 1e-9f);
}

TEST_F(AudioBuses, DuckingFollowsItsAttackAndRelease) {
    const Ducking ducking{.by = "voice", .volume = 0.2f, .attack_seconds = 0.1f, .release_seconds = 0.4f};
    world().send(SetBus{.bus = "music", .ducking = ducking});
    world().send(PlayMusic{add_music(assets, "drone", Samples(Mixer::rate, 0.25f))});
    game.run(6);
    // The voice is on the right alone, and lasts half a second.
    world().send(PlaySound{.sound = steady, .pan = 1, .bus = "voice"});
    const Samples heard = game.run(60).left;
    const auto gain_at = [&](double seconds) { return heard.at(std::lround(seconds * Mixer::rate)) / 0.25; };
    EXPECT_NEAR(gain_at(0.05), 0.6, 0.01);
    EXPECT_NEAR(gain_at(0.45), 0.2, 0.001);
    EXPECT_NEAR(gain_at(0.7), 0.6, 0.01);
    EXPECT_NEAR(gain_at(0.95), 1, 0.001);

    game.sound.set_volumes({}, {{"voice", 0.0f}});
    world().send(PlaySound{.sound = steady, .bus = "voice"});
    EXPECT_EQ(settled(), 0.25f) << "a voice that the player has muted ducks nothing";
}

TEST_F(AudioBuses, AFadeGoesOnAfterARewindAndIsNotHeldBackByBeingAskedForAgain) {
    world().send(PlaySound{.sound = steady, .loop = true});
    world().send(SetBus{.bus = "effects", .volume = 0});
    const SetBus rise{.bus = "effects", .volume = 1, .fade_seconds = 1};
    for (int tick = 0; tick < 30; ++tick) {
        world().send(rise);
        game.run(1);
    }
    const auto halfway = game.sim.snapshot();
    const float first = settled();
    EXPECT_NEAR(first, 0.25 * 39 / 60, 0.002);
    EXPECT_EQ(game.run(40).left.back(), 0.25f);
    game.sim.restore(halfway);
    EXPECT_NEAR(settled(), first, 1e-5);
}

TEST_F(AudioBuses, MistakesAreErrors) {
    const auto sending = [&](const auto& event) {
        return [this, event] {
            Playing other{assets};
            other.sim.world().send(event);
            other.run(1);
        };
    };
    EXPECT_THAT(sending(PlaySound{.sound = steady, .bus = ""}), ThrowsMessage<Error>(HasSubstr("needs a name")));
    EXPECT_THAT(sending(SetBus{.low_pass = std::numeric_limits<float>::quiet_NaN()}),
                ThrowsMessage<Error>(HasSubstr("low_pass is not a number")));
    EXPECT_THAT(sending(SetBus{.bus = "music", .ducking = Ducking{"music"}}),
                ThrowsMessage<Error>(HasSubstr("cannot be ducked")));

    for (int bus = 0; bus < 29; ++bus) world().send(SetBus{.bus = Name{std::to_string(bus)}, .volume = 2});
    world().send(SetBus{.bus = "master", .volume = 0.25f});
    world().send(PlaySound{.sound = steady, .bus = "28"});
    EXPECT_EQ(settled(), 0.125f);
    world().send(PlaySound{.sound = steady, .bus = "29"});
    EXPECT_THAT([&] { game.run(1); }, ThrowsMessage<Error>(HasSubstr("\"29\" is one too many")));
}

} // namespace reprise::test::soundtrack
