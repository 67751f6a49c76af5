// Beetles patrol their ledges and bats fly back and forth. Both can be jumped on. Spikes cannot.
#include "caverns.hpp"

namespace caverns {

struct Beetle {};
struct Spikes {};

namespace {

void pace(const rp::World& world, const Beetle&, const rp::Transform& at, rp::Platformer& platformer,
          rp::Sprite& sprite) {
    const rp::Vec2 ahead = at.position + rp::Vec2{8 * platformer.move, -4};
    const std::optional<rp::RayHit> floor = rp::cast_ray(world, ahead, ahead + rp::Vec2{0, 26}, {.mask = terrain});
    const bool at_brink = platformer.ground && (!floor || floor->entity != platformer.ground);
    if (at_brink || static_cast<float>(platformer.wall) * platformer.move > 0) platformer.move = -platformer.move;
    sprite.flip_x = platformer.move < 0;
}

void meet(rp::World& world, const rp::ContactBegan&, rp::Handle<Hero> hero, const rp::Transform& at,
          const rp::Body& body, rp::Other<Foe> foe) {
    const bool from_above = body.velocity.y > 0 && at.position.y + 4 < world.get<const rp::Transform>(foe).position.y;
    if (!from_above) {
        world.send(HeroHurt{}, {.to = hero, .from = foe});
        return;
    }
    world.send(FoeSquashed{}, {.to = foe});
    world.send(Bounced{world.input().held(jump) ? 56.0f : 24.0f}, {.to = hero});
}

void squash(rp::World& world, const FoeSquashed&, rp::Entity foe, const rp::Transform& at, const rp::Sprite& sprite) {
    world.spawn(at, sprite, rp::Animation{.tag = "squashed", .loop = false, .then_destroy = true});
    world.spawn(at, rp::Particles{.count = 12, .color = rp::Color::rgb(0xf291a8), .gravity = {0, 200}});
    world.destroy(foe);
}

void find_points(rp::World& world) {
    world.each([](const Spikes&, const rp::MapObject& object, rp::Collider& collider) {
        collider = trigger(rp::Box{{object.size.x - 4, 6}}, {0, 5});
    });
}

} // namespace

rp::ObjectPrefabs foe_objects() {
    const rp::Collider feet{.shape = rp::Circle{4}, .offset = {0, 4}, .layers = foes, .mask = terrain};
    const rp::PointLight eyes{26, rp::Color::rgb(0xa0609a), 0.7f};
    return {{"Beetle", Foe{}, Beetle{}, rp::Body{}, rp::Colliders{{feet, trigger(rp::Box{{11, 7}}, {0, 4})}},
             rp::Platformer{.move = -1, .speed = 26}, rp::Sprite{.sheet = assets::beetle, .layer = 1},
             rp::NormalMap{assets::normals::beetle}, rp::Animation{"walk"}, eyes},
            {"Bat", Foe{}, Patrol{}, trigger(rp::Box{{10, 6}}), rp::Sprite{.sheet = assets::bat, .layer = 1},
             rp::Animation{"fly"}, eyes},
            {"Spikes", Spikes{}, rp::Collider{}}};
}

void add_foes(rp::Rules& cave) {
    cave.on_enter(find_points).each(pace).on(meet).on(squash);
    cave.on([](rp::World& world, const rp::ContactBegan& hit, const Hero&, rp::Other<Spikes>) {
        world.send(HeroHurt{}, {.to = hit.self, .from = hit.other});
    });
}

} // namespace caverns
