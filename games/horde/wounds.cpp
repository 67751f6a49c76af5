// A hit takes health and knocks back. A bitten hero is briefly invulnerable. The dead are destroyed.
#include "horde.hpp"

#include <algorithm>

namespace horde {
namespace {

constexpr rp::Tick mercy_ticks = 70;

void take_blow(rp::World& world, const Struck& blow, rp::Entity victim, Health& health, rp::Body& body) {
    body.apply_impulse(blow.push);
    const bool immortal = world.has<Hero>(victim) && world.get<const Play>().crowd;
    if (immortal || health.left <= 0) return;
    health.left -= blow.damage;
    if (health.left <= 0) world.send(Died{}, {.to = victim});
}

void heal(const rp::World& world, const Healed& healed, const Hero&, Health& health) {
    health.left = std::min<float>(health.left + healed.hearts, world.get<Play>().powers.hearts);
}

} // namespace

void add_wounds(rp::Rules& play) {
    play.on(take_blow).on(heal);
    play.invariant("the hero has no more health than hearts", [](const rp::World& world) {
        const Health* health = world.try_get<Health>(world.single<Hero>());
        return !health || health->left <= world.get<Play>().powers.hearts;
    });
    play.on([](rp::World& world, const Struck&, Hero& hero) { hero.safe_until = world.now() + mercy_ticks; });
    // Last of all, so that every other listener still finds the entity.
    play.on([](rp::World& world, const Died&, rp::Entity dead) { world.destroy(dead); }, {.priority = -1});
}

} // namespace horde
