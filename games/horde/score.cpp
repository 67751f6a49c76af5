// Kills score points, multiplied by how long the hero has gone unbitten.
#include "horde.hpp"

namespace horde {

void add_score(rp::Rules& play) {
    play.on([](rp::World& world, const Died&, const Zombie& zombie) {
        Play& fight = world.get<Play>();
        fight.score += zombie.breed.points * fight.multiplier();
        ++fight.streak;
    });
    play.on([](rp::World& world, const Struck&, const Hero&) { world.get<Play>().streak = 0; });
}

} // namespace horde
