// Platforms other than rock: lifts, rope bridges, crumbling stones and bouncy mushrooms.
#include "caverns.hpp"

#include <utility>

namespace caverns {

struct Bridge {};
struct Slat {};
struct LooseStone {
    bool loosened = false;
};
struct Mushroom {};
struct StoneFell {};

namespace {

constexpr float slat_length = 8;
constexpr rp::Vec2 handrail{0, -11};
constexpr int ticks_to_fall = 28;

/// A one-way platform at the top of a cell.
rp::Collider ledge(float width) { return {.shape = rp::Box{{width, 6}}, .offset = {0, -5}, .one_way = true}; }

/// Hinges a row of slats together, and the two at its ends to the rock. It sags, as the row is longer than the gap.
void sling_bridges(rp::World& world) {
    world.each([&](const Bridge&, const rp::MapObject& gap, const rp::Transform& middle) {
        const rp::Vec2 left = middle.position + rp::Vec2{-gap.size.x / 2, -6}, half{slat_length / 2 + 0.02f, 0};
        rp::Entity last{};
        for (int slat = 0; slat < static_cast<int>(gap.size.x / slat_length); ++slat) {
            last = world.spawn(
                Slat{}, rp::Transform{left + rp::Vec2{(static_cast<float>(slat) + 0.5f) * slat_length, 0}},
                rp::Body{.mass = 0.25f, .damping = 1.5f},
                rp::Collider{.shape = rp::Box{{slat_length, 4}}, .one_way = true, .mask = heroes},
                rp::Joint{.base = last, .anchor = -half, .base_anchor = last ? half : left}, rp::Sprite{assets::slat});
        }
        world.spawn(rp::Joint{.body = last, .anchor = half, .base_anchor = left + rp::Vec2{gap.size.x, 0}});
    });
}

void draw_ropes(const rp::World& world, rp::Canvas& canvas) {
    constexpr rp::Color rope = rp::Color::rgb(0xd6a97f), post = rp::Color::rgb(0x84585a);
    const auto place_of = [&](rp::Entity slat) {
        return canvas.interpolated(slat, world.get<rp::Transform>(slat)).position;
    };
    canvas.set_layer(-1);
    world.each([&](rp::Entity entity, const rp::Joint& joint) {
        const rp::Vec2 slat = place_of(joint.body ? joint.body : entity);
        const rp::Vec2 next = joint.base ? place_of(joint.base) : joint.base_anchor.value_or(slat);
        canvas.line(slat + handrail, slat, post);
        canvas.line(slat + handrail, next + handrail, rope);
        if (!joint.base) canvas.line(next + handrail * 1.3f, next, post, 3);
    });
}

void loosen(rp::World& world, const rp::Landed&, const Hero&, const rp::Platformer& platformer) {
    LooseStone* stone = world.try_get<LooseStone>(platformer.ground);
    if (!stone || std::exchange(stone->loosened, true)) return;
    world.send(StoneLoosened{}, {.to = platformer.ground});
    world.send(StoneFell{}, {.after = ticks_to_fall, .to = platformer.ground});
}

void tremble(rp::World& world, const StoneLoosened&, rp::Entity stone, rp::Sprite& sprite, const rp::Transform& at) {
    rp::tween(world, stone, sprite.origin.x, 0.58f, {.seconds = 0.04f, .repeats = 5, .ping_pong = true});
    world.spawn(
        at,
        rp::Particles{
            .speed = {0, 12}, .area = {14, 2}, .color = rp::Color::rgb(0x9095b0), .gravity = {0, 300}, .size = {1}});
}

void fall(rp::World& world, const StoneFell&, rp::Entity stone, rp::Sprite& sprite) {
    world.remove<rp::Collider>(stone);
    world.add(stone, rp::Body{.angular_velocity = 2});
    rp::tween(world, stone, sprite.tint, rp::Color{.a = 0}, {.seconds = 0.4f, .then_destroy = true});
}

void spring(rp::World& world, const rp::ContactBegan&, const Mushroom&, rp::Entity mushroom, rp::Animation& animation,
            rp::Other<Hero> hero) {
    animation.play_once("spring");
    world.send(MushroomSprung{}, {.to = mushroom});
    world.send(Bounced{104}, {.to = hero});
}

} // namespace

rp::ObjectPrefabs footing_objects() {
    return {{"Bridge", Bridge{}},
            {"Lift", Patrol{}, rp::Body{.type = rp::BodyType::kinematic}, ledge(32),
             rp::Sprite{.image = assets::lift, .origin = {0.5f, 1.125f}},
             rp::PointLight{36, rp::Color::rgb(0x4fa6d6), 0.6f}},
            {"LooseStone", LooseStone{}, ledge(16), rp::Sprite{.image = assets::loose_stone, .origin = {0.5f, 1.125f}},
             rp::NormalMap{assets::normals::loose_stone}},
            {"Mushroom", Mushroom{}, trigger(rp::Box{{10, 6}}, {0, 5}), rp::Sprite{.sheet = assets::mushroom},
             rp::Animation{"rest"}, rp::PointLight{34, rp::Color::rgb(0xe04e4a), 0.6f}}};
}

void add_footing(rp::Rules& cave) {
    cave.on_enter(sling_bridges).draw(draw_ropes).on(loosen).on(tremble).on(fall).on(spring);
}

} // namespace caverns
