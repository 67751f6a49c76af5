// What each event feels like in a gamepad.
#include "cliffs.hpp"

namespace cliffs {

void add_rumble(rp::Rules& play) {
    play.on([](rp::World& world, const FallEnded&) { world.send(rp::Rumble{.strong = 0.7f, .seconds = 0.15f}); });
    play.on([](rp::World& world, const StarGathered& gathered) {
        world.send(rp::Rumble{.strong = 0, .seconds = gathered.stars_left == 0 ? 0.8f : 0.2f});
    });
}

} // namespace cliffs
