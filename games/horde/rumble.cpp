// What each event feels like in a gamepad.
#include "horde.hpp"

namespace horde {

void add_rumble(rp::Rules& play) {
    play.on([](rp::World& world, const Struck&, const Hero&) { world.send(rp::Rumble{.strong = 0.8f}); });
    play.on([](rp::World& world, const Died&, const Hero&) { world.send(rp::Rumble{.strong = 1, .seconds = 0.8f}); });
    play.on([](rp::World& world, const Died&, const Zombie&) {
        world.send(rp::Rumble{.strong = 0, .weak = 0.3f, .seconds = 0.06f});
    });
    play.on([](rp::World& world, const Burst&) { world.send(rp::Rumble{.strong = 0.6f, .seconds = 0.3f}); });
}

} // namespace horde
