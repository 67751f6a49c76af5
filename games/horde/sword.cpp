// While `attack` is held, the sword swings at the nearest zombie, and hits everything that its cut touches.
#include "horde.hpp"

namespace horde {

/// The blade in the hero's hand.
struct Sword {
    float rest = 0;  ///< seconds until it can swing again
    float side = -1; ///< forehand and backhand take turns
};

/// The hitbox of a swing, which lasts as long as it is shown.
struct Cut {};

namespace {

constexpr float drawn_reach = 31; // of the cut's sprite
constexpr float half_swing = 1.7f;
constexpr rp::Vec2 hand{0, -3};

void draw_sword(rp::World& world) {
    world.spawn(Sword{}, rp::Parent{world.single<Hero>(), {.position = hand, .rotation = -1}}, rp::Transform{},
                rp::Sprite{.image = assets::sword, .origin = {-0.1f, 0.5f}, .layer = halo_layer + 1});
}

/// Towards the nearest zombie, if one is nearly in reach.
std::optional<rp::Vec2> aim_from(const rp::World& world, rp::Vec2 position) {
    std::optional<rp::Vec2> nearest;
    const auto consider = [&](rp::Entity zombie) {
        const rp::Vec2 offset = world.get<rp::Transform>(zombie).position - position;
        if (!nearest || rp::length(offset) < rp::length(*nearest)) nearest = offset;
    };
    rp::each_in_circle(world, position, 2 * world.get<Play>().powers.reach, consider, {.mask = zombies});
    return nearest;
}

void swing(rp::World& world, rp::Entity entity, Sword& sword, rp::Parent& grip) {
    sword.rest -= world.dt();
    if (sword.rest > 0 || !world.input().held(attack)) return;
    sword.rest = 1 / world.get<const Play>().powers.swings_per_second;
    sword.side = -sword.side;

    const rp::Vec2 position = world.get<const rp::Transform>(grip.entity).position;
    const float angle = rp::angle_of(aim_from(world, position).value_or(world.get<const Hero>(grip.entity).facing));
    grip.local.rotation = angle - sword.side * half_swing;
    rp::tween(world, entity, grip.local.rotation, angle + sword.side * half_swing, {.seconds = 0.14f});
    world.send(Swung{angle}, {.to = entity, .cause = world.input().press_of(attack)});
}

void cut_air(rp::World& world, const Swung& swung, const Sword& sword, const rp::Parent& grip,
             const rp::Transform& at) {
    const Powers& powers = world.get<const Play>().powers;
    const float scale = powers.reach / drawn_reach;
    for (int cut = 0; cut < powers.cuts; ++cut) {
        const float angle = swung.angle + 2 * rp::pi * cut / powers.cuts;
        world.spawn(Cut{}, rp::Parent{grip.entity, {hand, angle, {scale, scale}}}, rp::Transform{at.position, angle},
                    rp::Collider{.shape = rp::Circle{powers.reach * 0.68f},
                                 .offset = {powers.reach * 0.32f, 0},
                                 .sensor = true,
                                 .layers = heroes,
                                 .mask = zombies},
                    rp::Sprite{.sheet = assets::slash, .flip_y = sword.side < 0, .layer = halo_layer + 1},
                    rp::Animation{.tag = "cut", .loop = false, .then_destroy = true});
    }
}

void strike(rp::World& world, const rp::ContactBegan&, const Cut&, const rp::Transform& at,
            rp::Other<const Zombie> zombie) {
    const Powers& powers = world.get<const Play>().powers;
    const rp::Vec2 away = rp::normalized(world.get<const rp::Transform>(zombie).position - at.position);
    world.send(Struck{powers.damage, away * powers.force}, {.to = zombie});
}

} // namespace

void add_sword(rp::Rules& play) { play.on_enter(draw_sword).each(swing).on(cut_air).on(strike); }

} // namespace horde
