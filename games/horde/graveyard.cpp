// The fight is in a walled graveyard, at night.
#include "horde.hpp"

namespace horde {

void add_graveyard(rp::Rules& play) {
    play.state<rp::grid::Board>().state<Graves>().on_enter([](rp::World& world) {
        const rp::Level& graveyard = world.assets().get(assets::graveyard);
        world.spawn(rp::TileMap{assets::graveyard}, rp::MapCollider{});
        world.get<rp::grid::Board>() = rp::grid::board_of(graveyard);
        for (const auto* grave : graveyard.objects("grave")) world.get<Graves>().places.push_back(grave->position);
        world.send(rp::FadeIn{.color = ink});
    });

    play.draw([](const rp::World&, rp::Canvas& canvas) {
        canvas.set_space(rp::Space::screen);
        canvas.image(assets::gloom, {}, {.origin = {}});
    });
}

} // namespace horde
