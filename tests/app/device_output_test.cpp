#include "app/helpers.hpp"
#include "support/desktop.hpp"

#include <reprise/replay/recording.hpp>

#include <SDL.h>

namespace reprise::test::app {

/// A game in a real window, in this process, so that the test can ask SDL and give it virtual devices.
class Windowed : public testing::Test {
protected:
    Windowed() {
        SDL_setenv("DISPLAY", desktop.here({})[1].substr(std::string_view{"DISPLAY="}.size()).c_str(), 1);
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_OVERRIDE);
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    }

    void start(std::vector<std::string> flags = {}) {
        flags.insert(flags.end(), {"--user-dir", folder / "user", "--assets", art.path()});
        std::vector<const char*> words{"sample"};
        for (const std::string& flag : flags) words.push_back(flag.c_str());
        app.reset();
        app.emplace(game.start(static_cast<int>(words.size()), words.data()));
        window = desktop.focus("Sample");
        ASSERT_TRUE(until([] { return SDL_GetKeyboardFocus() != nullptr; }));
    }

    /// Runs frames until something is so.
    template <class F>
    bool until(F is_so) {
        return eventually([&] { return !app->frame() || is_so(); }) && is_so();
    }
    void run_ticks(Tick ticks) {
        const Tick end = app->simulation()->tick() + ticks;
        until([&] { return app->simulation()->tick() >= end; });
    }
    const World& world() const { return app->simulation()->world(); }

    /// Has the game send an event, or set a state.
    template <class Event>
    void send(const Event& event) {
        mailbox.post(event);
        run_ticks(1);
    }
    template <class State>
    void let_set() {
        game.on([](World& in, const State& state) { in.get<State>() = state; });
    }

    static void push(SDL_Event event) { ASSERT_EQ(SDL_PushEvent(&event), 1); }

    /// Plugs in a gamepad that keeps its motors' speeds in `motors`.
    SDL_Joystick* plug_in(Uint16 vendor, Uint16 product, std::pair<int, int>* motors) {
        SDL_VirtualJoystickDesc pad{};
        pad.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        pad.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        pad.naxes = SDL_CONTROLLER_AXIS_MAX;
        pad.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        pad.vendor_id = vendor;
        pad.product_id = product;
        pad.userdata = motors;
        if (motors) {
            pad.Rumble = [](void* speeds, Uint16 strong, Uint16 weak) {
                *static_cast<std::pair<int, int>*>(speeds) = {strong, weak};
                return 0;
            };
        }
        const int index = SDL_JoystickAttachVirtualEx(&pad);
        run_ticks(2);
        return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    }

    Desktop desktop;
    TempDir folder, art;
    Game game = make_game(2);
    Mailbox mailbox = game.mailbox();
    std::pair<int, int> first_motors, second_motors;
    std::optional<App> app;
    std::string window;
};

TEST_F(Windowed, EachPlayersGamepadRumblesWithTheStrongestOfWhatOverlaps) {
    let_set<Settings>();
    start();
    plug_in(0x054c, 0x09cc, &first_motors);
    plug_in(0x057e, 0x2009, &second_motors);
    EXPECT_EQ(world().input(0).device(), InputDevice::playstation);
    EXPECT_EQ(world().input(1).device(), InputDevice::nintendo);

    mailbox.post(Rumble{.strong = 0.5f, .weak = 0, .seconds = 60, .player = 1});
    send(Rumble{.strong = 0.25f, .weak = 1, .seconds = 0.01f, .player = 1});
    EXPECT_EQ(second_motors, std::pair(32768, 65535));
    EXPECT_EQ(first_motors, std::pair(0, 0));
    EXPECT_TRUE(until([&] { return second_motors == std::pair(32768, 0); }));
    send(Settings{.rumble = 0.5f});
    EXPECT_EQ(second_motors, std::pair(16384, 0));
    desktop.xdotool({"key", "Return"});
    EXPECT_TRUE(until([&] { return second_motors == std::pair(0, 0); }));
}

TEST_F(Windowed, RumbleIsNoErrorWithNoMotorOrGamepadAndCanBeStopped) {
    start();
    send(Rumble{.player = 99});
    send(Rumble{});
    plug_in(0, 0, nullptr);
    plug_in(0, 0, &second_motors);
    send(Rumble{});
    send(Rumble{.strong = NAN, .weak = 2, .seconds = INFINITY, .player = 1});
    EXPECT_EQ(second_motors, std::pair(0, 65535));
    send(Rumble{.seconds = 0, .player = 1});
    EXPECT_EQ(second_motors, std::pair(0, 0));
    EXPECT_EQ(app->finish(), 0);
}

TEST_F(Windowed, AScriptLeavesTheClipboardAloneToItsLastTickAndNothingOfItsOwnBehind) {
    game.on([](World& in, const ClipboardRead&) { ++in.get<Record>().best; });
    start({"--script",
           folder.write(
               "script",
               "ignore quit\n0 touch 0 1 1\n60 event SetClipboard {\"text\": \"a\"}\n60 event ClipboardRequested")});
    run_ticks(65);
    EXPECT_FALSE(SDL_HasClipboardText());
    EXPECT_EQ(world().get<Record>().best, 0);
    EXPECT_TRUE(world().input().touches().empty());
    push({SDL_QUIT});
    EXPECT_FALSE(app->frame());
}

TEST_F(Windowed, ANintendoPadsLowerButtonConfirms) {
    start();
    SDL_Joystick* pad = plug_in(0x057e, 0x2009, nullptr);
    // As in SDL's own list: the same pad by its labels, and by position.
    char guid[33];
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(pad), guid, sizeof guid);
    for (const char* mapping : {",Pro,a:b0,b:b1,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,",
                                ",Pro,a:b1,b:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"})
        SDL_GameControllerAddMapping((std::string{guid} + mapping).c_str());
    SDL_JoystickSetVirtualButton(pad, 0, SDL_PRESSED);
    run_ticks(2);
    EXPECT_TRUE(world().input().held(actions::confirm));
    EXPECT_EQ(label_of(world(), Control::pad_a), "B");
}

TEST_F(Windowed, KeysAreLabelledAsInThePlayersLayoutAlsoWhenItChanges) {
    ASSERT_EQ(run(desktop.here({"setxkbmap", "fr"})).status, 0);
    start();
    EXPECT_TRUE(until([&] { return label_of(world(), Control::w) == "Z"; }));
    EXPECT_EQ(label_of(world(), Control::apostrophe), "Ù");
    EXPECT_EQ(label_of(world(), Control::space), "Space");
    ASSERT_EQ(run(desktop.here({"setxkbmap", "us"})).status, 0);
    desktop.xdotool({"key", "j"});
    EXPECT_TRUE(until([&] { return world().get<Controls>().key_labels.empty(); }));
}

struct Form {
    std::string name{};
};
struct OpenForm {};
struct Thanks {};

TEST_F(Windowed, TextInputRunsOnlyWhileAFieldHasTheFocusAndTakesPasteAndComposition) {
    game.on([](World& in, const OpenForm&) { in.push(Form{}); });
    game.scene<Form>().ui([](World& in, Ui& ui) {
        if (ui.text_field("Name", in.get<Form>().name).submitted) in.go_to(Thanks{});
    });
    game.scene<Thanks>();
    start();
    send(OpenForm{});
    EXPECT_TRUE(until([] { return SDL_GetEventState(SDL_TEXTEDITING) == SDL_ENABLE; }));

    SDL_Event composing{};
    composing.type = SDL_TEXTEDITING;
    SDL_strlcpy(composing.edit.text, "ね", sizeof composing.edit.text);
    push(composing);
    EXPECT_TRUE(until([&] { return world().input().composition() == "ね"; }));
    SDL_SetClipboardText("pâté");
    desktop.xdotool({"key", "--delay", "30", "a", "ctrl+v"});
    EXPECT_TRUE(until([&] { return world().get<Form>().name == "apâté"; })) << world().get<Form>().name;
    EXPECT_EQ(world().input().composition(), "");

    desktop.xdotool({"key", "Return"});
    EXPECT_TRUE(until([] { return !SDL_IsTextInputActive(); }));
}

TEST_F(Windowed, TheClipboardIsWrittenAndReadAndTheReadingReplays) {
    game.on([](World& in, const ClipboardRead& read) { in.game_wide().send(TextTyped{read.text}); });
    start({"--record", folder / "run.rec"});
    send(SetClipboard{"a\b\xff\"é" + std::string(70000, 'x')});
    send(ClipboardRequested{});
    run_ticks(1);
    EXPECT_EQ(world().get<Play>().typed, "a\"é" + std::string(65532, 'x'));
    ASSERT_EQ(app->finish(), 0);

    start({"--replay", folder / "run.rec"});
    while (app->frame()) {
    }
    EXPECT_FALSE(SDL_HasClipboardText());
    EXPECT_EQ(app->finish(), 0);
}

TEST_F(Windowed, FingersArriveInLogicalPixelsAndAreLiftedWithTheFocus) {
    std::vector<std::string> heard;
    game.on_live([&](const WindowFocusLost&) { heard.emplace_back("lost"); });
    game.on_live([&](const WindowFocusGained&) { heard.emplace_back("gained"); });
    start();
    for (const SDL_FingerID id : {700, 5}) {
        SDL_Event event{};
        event.tfinger = {SDL_FINGERDOWN, 0, 1, id, id == 5 ? 0.25f : 0.5f, 0.5f, 0, 0, 1, 0};
        push(event);
    }
    ASSERT_TRUE(until([&] { return world().input().touches().size() == 2; }));
    EXPECT_EQ(world().input().pointer(), (Vec2{32, 16}));
    EXPECT_EQ(world().input().touches()[1].position, (Vec2{16, 16}));

    heard.clear();
    desktop.xdotool({"windowunmap", "--sync", window});
    EXPECT_TRUE(until([&] { return !heard.empty() && world().input().touches().empty(); }));
    desktop.xdotool({"windowmap", "--sync", window});
    desktop.focus("Sample");
    EXPECT_TRUE(until([&] { return heard.size() == 2; }));
    EXPECT_THAT(heard, ElementsAre("lost", "gained"));
    app.reset();
}

TEST_F(Windowed, TheGameCanRefuseToClose) {
    game.on([](World& in, const CloseRequested&) { return ++in.get<Record>().best > 1; });
    start();
    SDL_Event close{};
    close.type = SDL_WINDOWEVENT;
    close.window.event = SDL_WINDOWEVENT_CLOSE;
    push(close);
    push({SDL_QUIT});
    run_ticks(3);
    ASSERT_TRUE(app->frame());
    EXPECT_EQ(world().get<Record>().best, 1);
    push(close);
    EXPECT_TRUE(until([&] { return app->simulation()->quit_requested(); }));
    EXPECT_FALSE(app->frame());
}

struct Turned {
    Vec2 by{};
};

TEST_F(Windowed, ARelativeMouseGivesMotionUntilItsSceneIsCovered) {
    game.state<Turned>().on([](World& in, const OpenForm&) { in.push(Form{}); });
    game.scene<Play>().state(Cursor{.relative = true}).system([](World& in) {
        in.get<Turned>().by += in.input().motion();
    });
    game.scene<Form>();
    start();
    ASSERT_TRUE(until([] { return SDL_GetRelativeMouseMode(); }));
    // It is further than the window is wide.
    EXPECT_TRUE(until([&] {
        desktop.xdotool({"mousemove_relative", "100", "0"});
        return world().get<Turned>().by.x > 1000;
    }));
    send(OpenForm{});
    EXPECT_TRUE(until([] { return !SDL_GetRelativeMouseMode(); }));
}

TEST_F(Windowed, TheTitleTheIconTheCursorAndVsyncFollowTheGame) {
    write_png({2, 1, {Color::rgb(0xff0000), Color::rgb(0x0000ff)}}, art / "dot.png");
    const Image dot = Assets{art.path().string()}.find<Pixels>("dot");
    game = Game{{.title = "Sample", .icon = dot}};
    mailbox = game.mailbox();
    game.first_scene<Play>().state<Cursor>().state<WindowTitle>().scene<Play>();
    let_set<Cursor>();
    let_set<WindowTitle>();
    let_set<Settings>();
    start();
    EXPECT_THAT(run(desktop.here({"xprop", "-id", window, "-notype", "32c", "_NET_WM_ICON"})).out,
                HasSubstr("= 256, 128, 4294901760"));

    send(WindowTitle{"Level 2 \"é\" %s"});
    EXPECT_TRUE(until([&] { return desktop.xdotool({"getwindowname", window}) == "Level 2 \"é\" %s"; }));
    for (const Cursor& cursor : {Cursor{CursorShape::hand}, Cursor{.image = dot, .hotspot = {9, -9}}}) {
        const SDL_Cursor* before = SDL_GetCursor();
        send(cursor);
        EXPECT_NE(SDL_GetCursor(), before);
    }
    send(Cursor{CursorShape::hidden});
    EXPECT_EQ(SDL_ShowCursor(SDL_QUERY), SDL_DISABLE);

    // Xvfb's GLX has no swap interval, but EGL has.
    app.reset();
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_FORCE_EGL, "1", SDL_HINT_OVERRIDE);
    start();
    EXPECT_EQ(SDL_GL_GetSwapInterval(), 1);
    send(Settings{.vsync = false});
    EXPECT_EQ(SDL_GL_GetSwapInterval(), 0);
}

} // namespace reprise::test::app
