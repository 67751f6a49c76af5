#include "signals.hpp"
#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

namespace reprise::test::real_time {

TEST(RealTime, TheAudioThreadNeverTouchesTheHeapWhateverTheGameDoes) {
    Assets assets;
    const Music tracks[] = {add_music(assets, "a", tone(600, 0.1, 8000), 8000),
                            add_music(assets, "b", tone(900, 0.01))};
    Mixer mixer(assets, {.voices = 4});
    std::atomic<int> blocks = 0;
    long heap_calls = 0;
    float peak = 0;
    std::jthread device([&] {
        float block[128];
        for (; blocks < 2000 || peak == 0; ++blocks) {
            mixer.mix(block);
            peak = std::max(peak, peak_of(block));
            std::this_thread::sleep_for(std::chrono::microseconds(20));
        }
        heap_calls = allocations_so_far + frees_so_far;
    });
    for (int step = 0; blocks < 2000 || step < 100; ++step) {
        // Each sound is replaced at once, so its voice holds the last reference to the samples.
        mixer.effects.play(PlaySound{.sound = add_sound(assets, "hit", tone(300, 0.01)), .loop = step % 3 == 0});
        if (step % 7 == 0) mixer.effects.stop(StopSound{});
        if (step % 11 == 0) mixer.music.play(PlayMusic{.music = tracks[step % 2], .fade_seconds = 0.01f});
        mixer.update();
    }
    device.join();
    EXPECT_EQ(heap_calls, 0);
    EXPECT_LE(peak, 1);
}

TEST(RealTime, PlayingALoadedSoundAllocatesNothing) {
    Assets assets;
    const Sound hit = add_sound(assets, "hit", tone(300, 0.01));
    Mixer mixer(assets);
    mixer.music.play(PlayMusic{add_music(assets, "song", tone(600, 0.1))});
    mixer.update();
    float block[1600];
    const auto play_on = [&] {
        for (int tick = 0; tick < 20; ++tick) {
            assets.update();
            mixer.effects.play(PlaySound{hit});
            mixer.effects.sustain({hit}, 0, 1);
            mixer.update();
            mixer.mix(block);
        }
    };
    EXPECT_EQ(allocations_in(play_on), 0);
    EXPECT_GT(allocations_in([] { tone(300, 0.01); }), 0);
}

} // namespace reprise::test::real_time
