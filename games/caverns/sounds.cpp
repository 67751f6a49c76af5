// What each event sounds like.
#include "caverns.hpp"

namespace caverns {
namespace {

void play(rp::World& world, rp::Sound sound) {
    world.send(rp::PlaySound{.sound = sound, .pitch = world.random("sound").uniform(0.95f, 1.05f)});
}

} // namespace

void add_sounds(rp::Rules& cave) {
    cave.on([](rp::World& world, const rp::Jumped&) { play(world, assets::sounds::jump); })
        .on([](rp::World& world, const rp::Landed& landed, const Hero&) {
            if (landed.speed > 100) play(world, assets::sounds::land);
        })
        .on([](rp::World& world, const HeroHurt&) { play(world, assets::sounds::lost); })
        .on([](rp::World& world, const FoeSquashed&) { play(world, assets::sounds::stomp); })
        .on([](rp::World& world, const MushroomSprung&) { play(world, assets::sounds::spring); })
        .on([](rp::World& world, const StoneLoosened&) { play(world, assets::sounds::crumble); })
        .on([](rp::World& world, const BrazierLit&) { world.send(rp::PlaySound{assets::sounds::kindle}); })
        .on([](rp::World& world, const GemFound&) { world.send(rp::PlaySound{assets::sounds::gem}); })
        .on([](rp::World& world, const HeartFound&) { world.send(rp::PlaySound{assets::sounds::heart}); })
        .on([](rp::World& world, const rp::ActionReleased& released) {
            if (released.action == undo) play(world, assets::sounds::resume);
        });
}

} // namespace caverns
