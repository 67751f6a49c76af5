// The graveyard lies behind the menu and its pages.
#include "horde.hpp"

namespace horde {

void add_backdrop(rp::Game& game) {
    for (rp::Rules* page : {&game.scene<Menu>(), &game.scene<Settings>(), &game.scene<Help>()}) {
        page->on_enter([](rp::World& world) {
            world.spawn(rp::TileMap{assets::graveyard});
            world.spawn(rp::Camera{world.assets().get(assets::graveyard).bounds.center()});
        });
    }
}

} // namespace horde
