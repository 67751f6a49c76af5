#include "app/frame_loop.hpp"
#include "app/helpers.hpp"

#include <reprise/assets/pixels.hpp>
#include <reprise/platform/window.hpp>

#include <SDL.h>

namespace reprise::test::app {

/// The sample game in real time, with the test as its clock.
struct Looped {
    explicit Looped(RunOptions options = {}) : setup(game, in_folder(std::move(options))) { setup.start(); }

    RunOptions in_folder(RunOptions options) const {
        options.user_dir = folder.path();
        return options;
    }
    Tick ticks() { return run.simulation().tick(); }
    World& world() { return run.simulation().world(); }

    TempDir folder;
    Game game = make_game();
    RunSetup setup;
    Run& run = setup.run();
    FrameLoop loop{setup};
};

constexpr Vec2i drawable{200, 100};

TEST(FrameLoop, RunsSixtyTicksASecondAtAnyFrameRate) {
    for (const int frames : {24, 59, 60, 144, 1000}) {
        Looped looped;
        for (int frame = 0; frame < frames; ++frame) looped.loop.advance(1.0 / frames);
        EXPECT_NEAR(looped.ticks() + looped.loop.fraction(), 60, 0.001) << frames;
    }
}

TEST(FrameLoop, DrawsBetweenTicks) {
    Looped looped;
    looped.loop.advance(1.25 / 60);
    EXPECT_EQ(looped.ticks(), 1u);
    EXPECT_NEAR(looped.loop.fraction(), 0.25, 0.001);
}

TEST(FrameLoop, DropsTheTimeOfALongStall) {
    Looped looped;
    looped.loop.advance(10);
    EXPECT_EQ(looped.ticks(), 12u);
    looped.loop.advance(1.01 / 60);
    EXPECT_EQ(looped.ticks(), 13u);
}

TEST(FrameLoop, APressInAFrameWithNoTickWaitsForOne) {
    Looped looped;
    looped.loop.take(down(Control::j), drawable);
    looped.loop.take(up(Control::j), drawable);
    looped.loop.advance(0.001);
    EXPECT_EQ(looped.ticks(), 0u);
    looped.loop.advance(0.1);
    EXPECT_EQ(looped.world().get<Play>().jumps, 1);
}

TEST(FrameLoop, AGamepadUnpluggedWhileHeldLetsGoAndWorksWhenPluggedInAgain) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    // An offscreen window never has the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Window window{{}};
    Looped looped;
    const auto play = [&] {
        for (int frame = 0; frame < 2; ++frame) {
            for (const DeviceEvent& event : window.poll()) looped.loop.take(event, drawable);
            looped.run.tick();
        }
    };
    for (const int jumps : {1, 2}) {
        const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                    SDL_CONTROLLER_BUTTON_MAX, 0);
        play();
        SDL_Joystick* pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, SDL_PRESSED);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
        play();
        EXPECT_TRUE(looped.world().input().held(jump));
        EXPECT_EQ(looped.world().input().direction(), (Vec2{-1, 0}));

        SDL_JoystickDetachVirtual(index);
        play();
        EXPECT_FALSE(looped.world().input().held(jump));
        EXPECT_EQ(looped.world().input().direction(), Vec2{});
        EXPECT_EQ(looped.world().get<Play>().jumps, jumps);
    }
}

TEST(FrameLoop, StopsAtTheLastTickInMidFrame) {
    Looped looped{{.ticks = 3}};
    looped.loop.advance(0.1);
    EXPECT_EQ(looped.ticks(), 3u);
    EXPECT_TRUE(looped.run.ended());
}

TEST(FrameLoop, MapsThePointerThroughTheLetterbox) {
    Looped looped;
    // 64 by 32, enlarged three times, leaves bars of 4 and 2 pixels.
    looped.loop.take(pointer_at({4 + 3 * 10, 2 + 3 * 20}), drawable);
    looped.loop.take(pointer_at({1, 1}), {0, 0});
    looped.run.tick();
    EXPECT_EQ(looped.world().input().pointer(), (Vec2{10, 20}));
}

TEST(FrameLoop, ThePlayerTakesOverAtAScriptsEnd) {
    const TempDir scripts;
    Looped looped{{.script = scripts.write("script.txt", "3 tap left")}};
    looped.loop.take(down(Control::j), drawable);
    looped.loop.advance(0.1);
    EXPECT_EQ(looped.world().get<Play>().jumps, 0);
    looped.loop.take(down(Control::j), drawable);
    looped.run.tick();
    EXPECT_EQ(looped.world().get<Play>().jumps, 1);
}

TEST(FrameLoop, StoresAChangedSettingWithoutWaitingForTheEnd) {
    Looped looped;
    looped.world().get<Settings>().music_volume = 0.25f;
    looped.loop.advance(1.1);
    EXPECT_EQ(from_json<Settings>(read_text(looped.folder / "settings.json")).music_volume, 0.25f);
}

TEST(FrameLoop, ReloadsAnAssetThatIsSavedWhileTheGameRuns) {
    const TempDir art;
    write_png({1, 1, {Color{}}}, art / "dot.png");
    Looped looped{{.assets = art.path()}};
    write_png({2, 1, {Color{}, Color::rgb(0x123456)}}, art / "dot.png");
    for (int frame = 0; frame < 8; ++frame) looped.loop.advance(0.1);
    const Assets& assets = looped.world().assets();
    EXPECT_EQ(assets.get(assets.find<Pixels>("dot")).width, 2);
}

} // namespace reprise::test::app
