// The fight is in a walled graveyard, at night.
#include "horde.hpp"

namespace horde {

void add_graveyard(rp::Rules& play) {
    play.state<rp::grid::Board>().on_enter([](rp::World& world) {
        world.spawn(rp::TileMap{assets::graveyard}, rp::MapCollider{});
        world.get<rp::grid::Board>() = rp::grid::board_of(world.assets().get(assets::graveyard));
        world.send(rp::FadeIn{.color = ink});
    });

    play.draw([](const rp::World&, rp::Canvas& canvas) {
        canvas.set_space(rp::Space::screen);
        canvas.image(assets::gloom, {}, {.origin = {}});
    });
}

} // namespace horde
