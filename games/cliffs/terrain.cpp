// Whoever steps onto a fall point falls.
#include "cliffs.hpp"

namespace cliffs {

void add_terrain(rp::Rules& play) {
    play.on_enter([](rp::World& world) {
        Play& island = world.get<Play>();
        const auto cells = world.assets().get(island.map).level().cells_marked("fall");
        island.fall_points = {cells.begin(), cells.end()};
    });

    play.on([](rp::World& world, const rp::grid::MoveEnded& moved) {
        if (world.get<const Play>().fall_points.contains({moved.x, moved.y}))
            world.send(FallRequested{}, {.to = moved.who});
    });
}

} // namespace cliffs
