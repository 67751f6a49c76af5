// Controls, the parts of a frame loop of one's own, and `Game::run`.
#include "game/garden.hpp"
#include "stage.hpp"

#include <reprise/app/controller.hpp>
#include <reprise/app/frame_clock.hpp>
#include <reprise/audio/soundtrack.hpp>
#include <reprise/platform/audio_device.hpp>
#include <reprise/platform/window.hpp>
#include <reprise/render/presenter.hpp>

#include <atomic>
#include <thread>

namespace compat {

/// The garden, played through a `Controller`.
struct Player {
    Player() { sim.start(); }

    rp::Input after(std::initializer_list<rp::DeviceEvent> events, int player = 0) {
        for (const rp::DeviceEvent& event : events) controller.take(event);
        controller.fill(sim.next_input(), sim.world());
        sim.step();
        return sim.world().input(player);
    }
    void tap(rp::Control control) {
        after({{.control = control, .level = 1}});
        after({{.control = control, .level = 0}});
        after({});
    }

    rp::Game game = garden::make_game();
    rp::Assets assets{"assets"};
    rp::Simulation sim{game, assets, {.screen_size = game.options().size}};
    rp::Controller controller{game};
};

CASE(devices_become_actions) {
    using Kind = rp::DeviceEvent::Kind;
    Player player;
    CHECK(player.after({{.kind = Kind::control, .control = rp::Control::m, .level = 1}}, 1).pressed(garden::dig));
    CHECK(player.after({{.control = rp::Control::q, .level = 1}}).axis(garden::steer) == -1);
    CHECK(player.after({{.kind = Kind::pointer, .position = {3, 4}}}).pointer() == rp::Vec2{3, 4});
    CHECK(player.after({{.kind = Kind::scroll, .position = {0, 1}}}).scroll() == rp::Vec2{0, 1});
    CHECK(player.after({{.kind = Kind::text, .text = "é"}}).text() == "é");
    CHECK(player.after({{.kind = Kind::pad_joined, .pad = 7}}).has_gamepad());
    CHECK(player.after({{.control = rp::right_stick.down, .level = 1, .pad = 7}}).vector(garden::aim).y == 1);
    CHECK(!player.after({{.kind = Kind::pad_left, .pad = 7}}).has_gamepad());

    const rp::Directions mixed{.left = rp::arrow_keys.left,
                               .right = rp::wasd_keys.right,
                               .up = rp::direction_pad.up,
                               .down = rp::left_stick.down};
    CHECK(mixed.left == rp::Control::left && mixed.right == rp::Control::d && !rp::on_gamepad(mixed.right));
    CHECK(rp::on_gamepad(mixed.up) && rp::on_gamepad(mixed.down) && rp::label_of(rp::Control::pad_a) == "Pad A");

    player.tap(rp::Control::f5);
    CHECK(player.sim.world().get<rp::Saves>().has());
    CHECK(rp::controls_of(player.sim.world(), rp::actions::quick_save) == std::vector{rp::Control::f5});
    CHECK(rp::controls_of(player.sim.world(), rp::actions::quick_load) == std::vector{rp::Control::f9});
    CHECK(rp::controls_of(player.sim.world(), rp::actions::pause).empty());
}

CASE(controls_can_be_rebound) {
    Player player;
    const auto& ended = player.sim.log<rp::RebindEnded>();
    player.sim.world().send(rp::RebindRequested{.action = garden::dig, .player = 1, .value = {1, 0}});
    player.after({});
    const rp::Controls controls = player.sim.world().get<rp::Controls>();
    CHECK(controls.rebinding && !controls.defaults.empty());
    player.tap(rp::Control::k);
    CHECK(ended.at(0).event.action == garden::dig && ended[0].event.player == 1);
    const rp::Binding chosen{.action = garden::dig, .control = ended[0].event.control, .player = 1, .value = {1, 0}};
    CHECK(std::ranges::count(player.sim.world().get<rp::Settings>().controls, chosen) == 1);
    CHECK(player.after({{.control = rp::Control::k, .level = 1}}, 1).held(garden::dig));
}

CASE(a_game_can_own_its_loop) {
    Player player;
    const rp::Vec2i size = player.game.options().size;
    rp::Window window{rp::WindowOptions{.title = "Mine", .screen_size = size, .full_screen = false}};
    rp::Presenter presenter{player.sim, {.size = size, .scaling = rp::Scaling::smooth}};
    rp::Soundtrack sound{player.sim};
    std::atomic<bool> asked_for_sound = false;
    const rp::AudioDevice::Source source = [&](std::span<float> samples) {
        sound.mix(samples);
        asked_for_sound = true;
    };
    rp::AudioDevice speaker{rp::Soundtrack::rate, source};
    rp::FrameClock clock{60};

    for (int frame = 0; frame < 5 && !window.closed(); ++frame) {
        for (const rp::DeviceEvent& event : window.poll()) player.controller.take(event);
        for (int due = clock.advance(1.5 / 60); due > 0; --due) {
            presenter.before_tick();
            player.after({});
        }
        sound.update();
        speaker.keep_playing();
        presenter.compose(clock.fraction());
        presenter.show(window.drawable_size());
        window.present();
    }
    CHECK(player.sim.tick() == 7 && near(clock.fraction(), 0.5) && presenter.stats().quads > 0);
    CHECK(clock.advance(1, 0) == 0 && near(clock.advance(100), rp::FrameClock::max_catch_up_seconds * 60, 1));
    CHECK(rp::letterbox(size, {140, 96}, rp::Scaling::pixels) == rp::Rect{6, 0, 128, 96});
    window.set_full_screen(false);
    CHECK(!window.full_screen());
    while (!asked_for_sound) std::this_thread::yield();
}

CASE(a_game_runs_as_its_command_line_says) {
    const Scratch scratch;
    rp::Game game = garden::make_game();
    int flowers = 0;
    float loaded = 0;
    game.draw([&, progress = game.load_progress()](const rp::World& world, rp::Canvas&) {
        flowers = world.get<garden::Best>().flowers;
        loaded = progress->fraction();
    });
    // A panel is filled only while someone has its tab open.
    bool overlay = false;
    game.panel("Garden", [&](const rp::World& world, rp::Panel& panel) {
        panel.text("A garden");
        panel.plot("growth", std::array{1.0f, 2.0f});
        panel.show("best", world.get<garden::Best>());
        panel.checkbox("overlay", overlay);
        if (panel.button("Dig")) panel.send(garden::Dug{}, world.single<garden::Gardener>());
        panel.edit<garden::Garden>();
    });
    const std::string picture = scratch.path("last.png");
    const std::array words{"garden",          "--headless", "--ticks", "60",           "--script",
                           "scripts/dig.txt", "--assets",   "assets",  "--screenshot", picture.c_str()};
    CHECK(game.run(static_cast<int>(words.size()), words.data()) == 0 && flowers == 2 && loaded == 1);
}

} // namespace compat
