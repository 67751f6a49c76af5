// While `undo` is held, time runs backwards at double speed, for up to eight seconds.
#include "caverns.hpp"

namespace caverns {
namespace {

constexpr int ticks_apart = 2, moments_kept = 8 * 60 / ticks_apart;

void keep_time(rp::World& world) {
    if (world.input().held(undo)) {
        world.send(rp::RestoreCheckpoint{.drop = 1});
    } else if (world.single<Hero>() && world.now() % ticks_apart == 0) {
        world.send(rp::TakeCheckpoint{.keep = moments_kept});
    }
}

void draw_rewinding(const rp::World& world, rp::Canvas& canvas) {
    if (!world.input().held(undo)) return;
    const float left = static_cast<float>(world.get<rp::Saves>().checkpoints()) / moments_kept;
    canvas.set_space(rp::Space::screen);
    canvas.filter({assets::rewind});
    canvas.rect({109, 7, 102, 5}, ink);
    canvas.rect({110, 8, 100 * left, 3}, rp::Color::rgb(0xa3e0ea));
}

} // namespace

void add_rewind(rp::Game& game) {
    game.scene<Cave>().system(keep_time).draw(draw_rewinding);
    game.on([](rp::World& world, const JourneyBegan&) { world.send(rp::ClearCheckpoints{}); });
    game.on([](rp::World& world, const rp::GameLoaded&) { world.send(rp::ClearCheckpoints{}); });
}

} // namespace caverns
