// The effects of hits and deaths: a flash, particles, screen shake, and bones that linger.
#include "horde.hpp"

#include <algorithm>

namespace horde {
namespace {

void jolt(rp::World& world, float pixels) {
    world.each([&](rp::Camera& camera) { camera.shake = std::max(camera.shake, pixels); });
}

void show_blow(rp::World& world, const Struck& blow, rp::Entity victim, const Hero* hero, rp::Sprite& sprite,
               const rp::Transform& transform) {
    sprite.flash = hero ? blood : rp::Color{};
    rp::tween(world, victim, sprite.flash, sprite.flash.faded(0), {.seconds = 0.2f, .ease = rp::Ease::in_quad});
    world.spawn(transform, rp::Particles{.count = 7,
                                         .speed = {50, 130},
                                         .angle = rp::angle_of(blow.push),
                                         .spread = 1.2f,
                                         .color = hero ? blood : slime,
                                         .drag = 5});
    jolt(world, hero ? 5 : 1.2f);
    if (hero) world.clock().held_for = 5;
}

void leave_bones(rp::World& world, const Died&, const rp::Transform& transform, const rp::Sprite& sprite) {
    world.spawn(transform, rp::Particles{.count = 14, .speed = {20, 80}, .color = slime, .drag = 4, .size = {2, 4}});
    const auto bones = world.spawn(rp::Sprite{.image = assets::bones, .flip_x = sprite.flip_x, .layer = -1}, transform);
    rp::tween(world, bones, world.get(bones).tint, rp::Color{.a = 0}, {.seconds = 2, .delay = 6, .then_destroy = true});
}

void show_burst(rp::World& world, const Burst& burst, const rp::Transform& transform) {
    const rp::Between speed{2 * burst.radius, 7 * burst.radius};
    world.spawn(
        transform,
        rp::Particles{
            .count = 40, .speed = speed, .color = gold, .end_tint = blood, .drag = 7, .size = {3, 7}, .end_scale = 0});
    jolt(world, 4);
}

void blink_while_safe(const rp::World& world, const Hero& hero, rp::Sprite& sprite) {
    const bool faint = world.now() < hero.safe_until && world.now() / 4 % 2 == 0;
    sprite.tint = rp::Color{}.faded(faint ? 0.45f : 1);
}

} // namespace

void add_gore(rp::Rules& play) { play.on(show_blow).on(leave_bones).on(show_burst).each(blink_while_safe); }

} // namespace horde
