// The miner runs, jumps and drops through planks, and dies in one hit.
#include "caverns.hpp"

#include <cmath>

namespace caverns {

struct MourningBegan {};

namespace {

constexpr rp::Vec2 feet{0, 8};
constexpr rp::Particles dust{.count = 5,
                             .seconds = {0.15f, 0.35f},
                             .speed = {10, 40},
                             .angle = -rp::pi / 2,
                             .spread = rp::pi,
                             .area = {6, 0},
                             .color = rp::Color::rgb(0xc6cad8),
                             .size = {1, 2}};

void steer(const rp::World& world, const Hero&, rp::Platformer& platformer) {
    const rp::Input input = world.input();
    platformer.move = input.axis(rp::actions::right) - input.axis(rp::actions::left);
    platformer.jump = input.held(jump);
    platformer.drop = input.held(rp::actions::down);
}

void pose(const Hero&, const rp::Platformer& platformer, const rp::Body& body, rp::Sprite& sprite,
          rp::Animation& animation) {
    if (platformer.move != 0) sprite.flip_x = platformer.move < 0;
    if (platformer.ground) return animation.play(platformer.move != 0 ? "run" : "idle");
    animation.play(body.velocity.y < 0 ? "jump" : "fall");
}

void bounce(const rp::World& world, const Bounced& bounced, rp::Body& body) {
    body.velocity.y = -std::sqrt(2 * world.get<rp::Physics>().gravity.y * bounced.height);
}

void lose(rp::World& world, const HeroHurt&, rp::Handle<Hero> hero, const rp::Transform& at,
          const rp::PointLight& lamp) {
    world.spawn(
        at,
        rp::Particles{
            .count = 36, .seconds = {0.4f, 1}, .speed = {30, 130}, .color = gold, .gravity = {0, 260}, .size = {1, 3}});
    const auto afterglow = world.spawn(lamp, at);
    rp::tween(world, afterglow, world.get(afterglow).radius, 30, {.seconds = 1});
    world.get(world.single<rp::Camera>()).shake = 4;
    world.destroy(hero);
    world.send(MourningBegan{}, {.after = 30});
}

} // namespace

void spawn_hero(rp::World& world, const Arrival& arrival) {
    rp::Platformer platformer = arrival.legs;
    platformer.speed = 95;
    platformer.jump_height = 52;
    world.spawn(Hero{}, arrival.transform, arrival.body, platformer,
                rp::Collider{.shape = rp::Capsule{{10, 14}}, .offset = {0, 1}, .layers = heroes},
                rp::Sprite{.sheet = assets::miner, .flip_x = platformer.move < 0, .layer = 2}, rp::Animation{"idle"},
                rp::NormalMap{assets::normals::miner}, miners_lamp);
}

void add_hero(rp::Rules& cave) {
    cave.each(steer)
        .each(pose, {.stage = rp::Stage::late})
        .on(bounce)
        .on(lose)
        .on([](rp::World& world, const MourningBegan&) { world.get<Cave>().mourning = true; })
        .on([](rp::World& world, const rp::Landed& landed, const Hero&, const rp::Transform& at) {
            if (landed.speed > 150) world.spawn(rp::Transform{at.position + feet}, dust);
        });
}

} // namespace caverns
