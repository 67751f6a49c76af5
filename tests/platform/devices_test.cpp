#include <reprise/platform/audio_device.hpp>
#include <reprise/platform/window.hpp>

#include "support/desktop.hpp"

#include <SDL.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <map>

namespace reprise::test::devices {

using Kind = DeviceEvent::Kind;

TEST(Window, AVirtualGamepadJoinsPlaysAndLeaves) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    // An offscreen window never has the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Window window{{}};
    window.poll();

    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                SDL_CONTROLLER_BUTTON_MAX, 0);
    ASSERT_GE(index, 0) << SDL_GetError();
    const int pad = SDL_JoystickGetDeviceInstanceID(index);
    std::map<Control, float> levels;
    bool plugged_in = false;
    const auto poll = [&] {
        for (const DeviceEvent& event : window.poll()) {
            if (event.pad != pad) continue;
            if (event.kind == Kind::control) levels[event.control] = event.level;
            if (event.kind == Kind::pad_joined || event.kind == Kind::pad_left)
                plugged_in = event.kind == Kind::pad_joined;
        }
    };
    poll();
    poll();
    ASSERT_TRUE(plugged_in);

    SDL_Joystick* joystick = SDL_JoystickFromInstanceID(pad);
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX / 2);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    poll();
    EXPECT_EQ(levels[Control::pad_left], 1);
    EXPECT_EQ(levels[Control::right_stick_up], 1);
    EXPECT_EQ(levels[Control::right_stick_down], 0);
    EXPECT_NEAR(levels[Control::left_stick_right], 0.5, 0.001);
    EXPECT_EQ(levels[Control::right_trigger], 1);

    SDL_JoystickDetachVirtual(index);
    poll();
    EXPECT_FALSE(plugged_in);
}

TEST(AudioDevice, PullsStereoFramesOnAThreadOfItsOwn) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    std::atomic<std::size_t> pulled = 0;
    std::atomic<std::thread::id> puller;
    const AudioDevice device{48000, [&](std::span<float> samples) {
                                 puller = std::this_thread::get_id();
                                 pulled = samples.size();
                             }};
    ASSERT_TRUE(eventually([&] { return pulled > 0; }));
    EXPECT_EQ(pulled % 2, 0u);
    EXPECT_NE(puller.load(), std::this_thread::get_id());
}

TEST(AudioDevice, MovesToTheDefaultOneWhenItsOwnIsLost) {
    // SDL's disk driver takes a error in writing for an unplugged device.
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_setenv("SDL_DISKAUDIOFILE", "/dev/full", 1);
    const TempDir folder;
    std::atomic<int> pulls = 0;
    AudioDevice device{48000, [&](std::span<float> samples) {
                           std::ranges::fill(samples, 0.5f);
                           ++pulls;
                       }};
    ASSERT_TRUE(eventually([&] { return pulls > 10; }));

    SDL_setenv("SDL_DISKAUDIOFILE", (folder / "samples").c_str(), 1);
    EXPECT_TRUE(eventually([&] {
        device.keep_playing();
        return read_text(folder / "samples").find(std::string{"\0\0\0\x3f", 4}) != std::string::npos;
    }));
}

} // namespace reprise::test::devices
