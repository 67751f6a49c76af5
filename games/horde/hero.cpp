// The hero runs where the player points, and the camera follows.
#include "horde.hpp"

namespace horde {
namespace {

constexpr float hero_grip = 0.25f;

void enter_graveyard(rp::World& world) {
    const rp::Level& graveyard = world.assets().get(assets::graveyard);
    const rp::Vec2 start = graveyard.objects("start").at(0)->position;
    const auto hero = world.spawn(Hero{}, Health{1.0f * world.get<Play>().powers.hearts}, rp::Transform{start},
                                  rp::Body{.mass = 4, .fixed_rotation = true},
                                  rp::Collider{.shape = rp::Circle{5}, .layers = heroes, .friction = 0},
                                  figure(assets::knight), rp::Animation{"idle"});
    world.spawn(rp::Camera{.center = start, .follow = hero, .lag = 0.12f, .bounds = graveyard.bounds});
}

void run(const rp::World& world, Hero& hero, rp::Body& body, rp::Sprite& sprite, rp::Animation& animation) {
    const rp::Vec2 direction = world.input().direction();
    steer(body, direction * world.get<Play>().powers.speed, hero_grip);

    const bool runs = direction != rp::Vec2{};
    if (runs) hero.facing = direction;
    if (direction.x != 0) sprite.flip_x = direction.x < 0;
    animation.play(runs ? "walk" : "idle");
}

/// A crowd would hide him, so he is drawn again in front of it, with a bright outline on a dark halo.
void stand_out(const rp::World& world, rp::Canvas& canvas) {
    world.each([&](rp::Entity entity, const Hero&, const rp::Sprite& sprite, const rp::Transform& transform) {
        const rp::Vec2 at = canvas.interpolated(entity, transform).position;
        canvas.set_layer(halo_layer);
        for (const float radius : {15.0f, 19.0f, 23.0f}) canvas.circle(at - rp::Vec2{0, 6}, radius, ink.faded(0.22f));

        rp::Sprite outline = sprite;
        outline.tint = {};
        outline.flash = gold;
        for (const rp::Vec2 side : {rp::Vec2{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
            rp::draw_sprite(canvas, outline, {at + side});
        }
        rp::draw_sprite(canvas, sprite, {at});
    });
}

} // namespace

void add_hero(rp::Rules& play) { play.on_enter(enter_graveyard).each(run).draw(stand_out); }

} // namespace horde
