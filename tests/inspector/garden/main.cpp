#include "garden.hpp"

#include <reprise/app/game.hpp>

#include <iostream>

namespace {

/// As a program does whose loop is a browser's: the game and the stack frame are gone before the first frame.
std::unique_ptr<reprise::App> start_garden(int argc, char** argv) {
    using namespace garden;
    rp::Game game{{.title = "Garden"}};
    add_rules(game);

    // This is how a test learns what the window shows.
    game.draw([shown = std::make_shared<rp::Tick>(UINT64_MAX)](const rp::World& world, rp::Canvas&) {
        if (std::exchange(*shown, world.run_tick()) != world.run_tick())
            std::cout << world.run_tick() << '\n' << std::flush;
    });

    game.panel("Harvest", [picked = std::vector<float>{}](const rp::World& world, rp::Panel& panel) mutable {
        if (panel.button("Ripen a giant")) panel.send(Ripened{5000});
        picked.push_back(static_cast<float>(world.get<Garden>().picked));
        panel.plot("Picked", picked);
        panel.show("Tick", world.run_tick());
        panel.edit<Garden>();
        panel.edit<rp::Sprite>(world.single<Gardener>());
    });
    return std::make_unique<rp::App>(game.start(argc, argv));
}

} // namespace

int main(int argc, char** argv) {
    const std::unique_ptr<reprise::App> app = start_garden(argc, argv);
    while (app->frame()) {
    }
    return app->finish();
}
