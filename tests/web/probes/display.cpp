// A still picture with something of every kind that lives in video memory. It prints its state whenever it draws a
// new tick.
#include <reprise/reprise.hpp>

#include "assets.hpp"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace rp = reprise;

struct Flags {
    bool full_screen = false;
    int fail_at = -1;
    int fail_drawing_at = -1;
    int work = 0;
};

struct Still {
    int presses = 0;
    unsigned noise = 1;
};

namespace {

bool is_tick(const rp::World& world, int tick) { return world.run_tick() == static_cast<rp::Tick>(tick); }

void update(rp::World& world) {
    const Flags& flags = world.get<Flags>();
    Still& still = world.get<Still>();
    if (is_tick(world, 0) && flags.full_screen) world.get<rp::Settings>().full_screen = true;
    if (is_tick(world, flags.fail_at)) throw std::runtime_error("the <b>rule</b> broke");
    // A recording that is made with this variable diverges without it.
    if (is_tick(world, 30) && std::getenv("PROBE_LEAK")) ++still.noise;
    for (int i = 0; i < flags.work; ++i) still.noise = still.noise * 69069 + 1;
    if (world.input().pressed(rp::actions::confirm))
        world.get<rp::WindowTitle>().text = "<b>" + std::to_string(++still.presses) + "</b> é";
}

void draw_picture(const rp::World& world, rp::Canvas& canvas) {
    if (is_tick(world, world.get<Flags>().fail_drawing_at)) throw std::runtime_error("the picture broke");
    canvas.set_space(rp::Space::screen);
    for (int x = 0; x < 64; x += 2) canvas.rect({static_cast<float>(x), 16, 1, 4}, rp::Color::rgb(0xffffff));
    canvas.text("Still", {2, 2}, {.color = rp::Color{}.faded(0.7f), .outline = rp::Color::rgb(0xaa2200)});
    const rp::RenderTarget target{"lantern", {16, 12}};
    canvas.draw_to(target, rp::Color::rgb(0x227744), [&] { canvas.image(assets::lantern, {}, {.origin = {}}); });
    canvas.image(target.image(), {2, 22}, {.origin = {}});
    canvas.clip({10, 22, 20, 12});
    canvas.filter({assets::invert});
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{
        {.title = "Display", .size = {64, 36}, .background = rp::Color::rgb(0x204080), .icon = assets::lantern}};
    game.flags<Flags>().state<rp::WindowTitle>();
    rp::Tick drawn = UINT64_MAX;
    game.scene<Still>().system(update).draw(draw_picture).draw([&](const rp::World& world, rp::Canvas&) {
        if (std::exchange(drawn, world.run_tick()) == world.run_tick()) return;
        std::printf("drawn %d presses %d full_screen %d\n", static_cast<int>(drawn), world.get<Still>().presses,
                    world.get<rp::Settings>().full_screen);
    });
    game.scene<Still>().on([](rp::World& world, const rp::WindowFocusLost&) {
        if (world.get<Still>().presses == 0) world.send(rp::SaveGame{"away"});
    });
    game.on_live([](const rp::WindowFocusLost&) { std::puts("focus lost"); });
    game.on_live([](const rp::GameSaved&) { std::puts("saved"); });
    return game.run<Still>(argc, argv);
}
