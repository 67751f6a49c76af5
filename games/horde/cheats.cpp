// A tab in the inspector (F1), for trying out late waves and upgrades.
#include "horde.hpp"

namespace horde {

void add_cheats(rp::Game& game) {
    game.panel("Cheats", [](const rp::World& world, rp::Panel& panel) {
        if (!world.is<Play>()) return panel.text("There is no fight.");
        if (panel.button("Heal")) panel.send(Healed{100});
        if (panel.button("Slay all")) {
            world.each([&](rp::Entity zombie, const Zombie&, const Health& health) {
                panel.send(Struck{health.left}, zombie);
            });
        }
        if (panel.button("Call the next wave")) panel.send(WaveBegan{world.get<Play>().wave + 1});
        panel.edit<Play>();
    });
}

} // namespace horde
