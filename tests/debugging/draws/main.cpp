#include "scatter.hpp"

#include <reprise/app/game.hpp>

namespace {

struct Flags {
    int careless_tick = -1;
    bool mends = false;
};

struct Field {
    int ticks = 0;
};

struct Seed {
    reprise::Vec2 place{};
};

void sow(reprise::World& world) {
    const Flags flags = world.get<Flags>();
    if (flags.mends) world.each([](Seed& seed) { seed.place = {}; });
    const bool careful = world.get<Field>().ticks++ != flags.careless_tick;
    world.spawn(Seed{scatter(world.random(), careful)});
}

} // namespace

int main(int argc, char** argv) {
    reprise::Game game{{.title = "Draws"}};
    game.flags<Flags>().first_scene<Field>();
    game.scene<Field>().system(sow);
    return game.run(argc, argv);
}
