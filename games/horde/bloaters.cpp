// A dead bloater swells for a moment and bursts, which hurts friend and foe.
#include "horde.hpp"

namespace horde {

struct Swelling {
    float radius = 0;
};

namespace {

constexpr rp::Tick swelling_ticks = 45;
constexpr float damage_to_zombies = 6;
constexpr float blast_push = 260;

void swell(rp::World& world, const Died&, const Zombie& zombie, const rp::Transform& transform) {
    if (zombie.breed.blast <= 0) return;
    const auto body = world.spawn(Swelling{zombie.breed.blast}, transform, figure(zombie.breed.sheet));
    const rp::TweenOptions until_it_bursts{.seconds = swelling_ticks / 60.0f, .ease = rp::Ease::in_quad};
    rp::tween(world, body, world.get<rp::Transform>(body).scale, {1.6f, 1.4f}, until_it_bursts);
    rp::tween(world, body, world.get<rp::Sprite>(body).flash, rp::Color{}, until_it_bursts);
    world.send(Burst{zombie.breed.blast}, {.after = swelling_ticks, .to = body});
}

void burst(rp::World& world, const Burst& blast, rp::Entity body, const rp::Transform& at) {
    world.each([&](rp::Entity victim, const Health&, const rp::Transform& transform, const Hero* hero) {
        const rp::Vec2 offset = transform.position - at.position;
        if (rp::length(offset) > blast.radius || (hero && world.now() < hero->safe_until)) return;
        world.send(Struck{hero ? 1 : damage_to_zombies, rp::normalized(offset) * blast_push}, {.to = victim});
    });
    world.destroy(body);
}

void draw_danger(const rp::World& world, rp::Canvas& canvas) {
    canvas.set_layer(-1);
    world.each([&](const Swelling& swelling, const rp::Transform& transform) {
        canvas.circle(transform.position, swelling.radius, blood.faded(0.2f));
        canvas.circle_outline(transform.position, swelling.radius, blood.faded(0.8f));
    });
}

} // namespace

// The burst comes last, so that every other listener still finds the entity.
void add_bloaters(rp::Rules& play) { play.on(swell).on(burst, {.priority = -1}).draw(draw_danger); }

} // namespace horde
