// Zombies drop coins, and now and then a heart. Loot flies to a hero who comes near, or who clears the wave.
#include "horde.hpp"

namespace horde {

struct Loot {
    bool heals = false;
    bool drawn = false; ///< whether it is flying to the hero
    float speed = -70;  ///< it moves away at first
};

namespace {

constexpr float heart_chance = 0.04f; // in the first wave, and less as the crowds grow
constexpr float loot_acceleration = 520;
constexpr float grasp = 6;

void drop_loot(rp::World& world, const Died&, const Zombie& zombie, const rp::Transform& transform) {
    rp::Random& random = world.random("loot");
    const auto nearby = [&] { return rp::Transform{transform.position + random.direction() * 6}; };
    for (int coin = 0; coin < zombie.breed.coins; ++coin) {
        world.spawn(Loot{}, nearby(), rp::Sprite{.sheet = assets::coin}, rp::Animation{"spin"});
    }
    if (random.chance(heart_chance / std::max(world.get<const Play>().wave, 1)))
        world.spawn(Loot{.heals = true}, nearby(), rp::Sprite{assets::heart});
}

void collect(rp::World& world, rp::Handle<Hero> hero, const rp::Transform& hero_at) {
    const Play& play = world.get<const Play>();
    world.each([&](rp::Entity entity, const Loot& lying, const rp::Transform& at) {
        const rp::Vec2 offset = hero_at.position - at.position;
        const bool drawn = lying.drawn || rp::length(offset) < play.powers.pull || play.zombies_left == 0;
        if (!drawn) return;
        Loot& loot = world.get<Loot>(entity);
        loot.drawn = true;
        loot.speed += loot_acceleration * world.dt();
        world.get<rp::Transform>(entity).position += rp::normalized(offset) * loot.speed * world.dt();
        if (rp::length(offset) > grasp + loot.speed * world.dt()) return;
        world.destroy(entity);
        if (loot.heals) {
            world.send(Healed{1}, {.to = hero});
        } else {
            world.send(CoinTaken{});
        }
    });
}

} // namespace

void add_loot(rp::Rules& play) {
    play.on(drop_loot).each(collect);
    play.on([](rp::World& world, const CoinTaken&) { ++world.get<Play>().coins; });
}

} // namespace horde
