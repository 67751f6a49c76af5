// What each event sounds like.
#include "horde.hpp"

#include <map>

namespace horde {

/// When each sound may next be played.
struct Hush {
    std::map<rp::Sound, rp::Tick> until{};
};

namespace {

namespace sounds = assets::sounds;

constexpr float grunts_per_second = 0.9f;

/// Plays with some random variation, and only once for a whole crowd that is hit together.
void sound(rp::World& world, rp::Sound which, std::optional<rp::Vec2> position = {}, float pitch = 1) {
    rp::Tick& until = world.get<Hush>().until[which];
    if (world.now() < until) return;
    until = world.now() + 3;
    world.send(rp::PlaySound{
        .sound = which, .pitch = pitch * world.random("sounds").uniform(0.9f, 1.1f), .position = position});
}

void grunt(rp::World& world) {
    rp::Random& random = world.random("sounds");
    if (!random.chance(grunts_per_second * world.dt())) return;
    int others = random.between(0, world.count<Zombie>());
    world.each([&](const Zombie& zombie, const rp::Transform& transform) {
        if (others-- == 0) sound(world, sounds::grunt, transform.position, zombie.breed.voice);
    });
}

} // namespace

void add_sounds(rp::Rules& play) {
    play.on_enter([](rp::World& world) {
        world.send(rp::PlayMusic{.music = assets::music::fight, .volume = 0.6f, .fade_seconds = 1});
    });
    play.state<Hush>().system(grunt);

    play.on(
        [](rp::World& world, const WaveBegan&) { world.send(rp::PlaySound{.sound = sounds::toll, .priority = 1}); });
    play.on([](rp::World& world, const Swung&) { sound(world, sounds::swing); });
    play.on([](rp::World& world, const CoinTaken&) { sound(world, sounds::coin); });
    play.on([](rp::World& world, const Healed&) { sound(world, sounds::boon); });
    play.on([](rp::World& world, const Struck&, const Hero&) { sound(world, sounds::hurt); });
    play.on([](rp::World& world, const Struck&, const Zombie&, const rp::Transform& transform) {
        sound(world, sounds::hit, transform.position);
    });
    play.on([](rp::World& world, const Died&, const Zombie& zombie, const rp::Transform& transform) {
        sound(world, sounds::death, transform.position, zombie.breed.voice);
    });
    play.on([](rp::World& world, const Burst&, const rp::Transform& transform) {
        sound(world, sounds::burst, transform.position);
    });
    play.on([](rp::World& world, const Died&, const Hero&) {
        world.send(rp::StopMusic{.fade_seconds = 0.5f});
        world.send(rp::PlaySound{.sound = sounds::dirge, .priority = 1});
    });
}

} // namespace horde
