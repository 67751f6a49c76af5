// What each event feels like in a gamepad.
#include "caverns.hpp"

namespace caverns {

void add_rumble(rp::Rules& cave) {
    cave.on([](rp::World& world, const rp::Landed& landed, const Hero&) {
            if (landed.speed > 320) world.send(rp::Rumble{.strong = 0.4f, .weak = 0, .seconds = 0.08f});
        })
        .on([](rp::World& world, const Bounced&) { world.send(rp::Rumble{.strong = 0.3f, .seconds = 0.1f}); })
        .on([](rp::World& world, const StoneLoosened&) { world.send(rp::Rumble{.strong = 0, .weak = 0.3f}); })
        .on([](rp::World& world, const HeroHurt&) { world.send(rp::Rumble{.strong = 1, .seconds = 0.4f}); })
        .on([](rp::World& world, const HeartFound&) { world.send(rp::Rumble{.seconds = 1.2f}); });
}

} // namespace caverns
