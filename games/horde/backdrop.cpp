// Attract mode: behind the menus, a second simulation replays a recorded fight in a loop. It is not part of the state.
#include "horde.hpp"

#include <reprise/render/inset.hpp>
#include <reprise/replay/replay.hpp>

#include <memory>

namespace horde {
namespace {

class Rerun {
public:
    explicit Rerun(const rp::Assets& files) : replay_(make_game(), files, files.get(assets::attract)) {}

    void draw(rp::Canvas& canvas) {
        inset_.draw(canvas, [&] { step(); }, {.tint = rp::Color::rgb(0xc4c0e0), .background = ink});
    }

private:
    void step() {
        if (replay_.ended()) replay_.simulation().restore(*beginning_);
        replay_.step();
        if (!beginning_) beginning_ = replay_.simulation().snapshot();
    }

    rp::Replay replay_;
    rp::Inset inset_{replay_.simulation()};
    std::optional<rp::Snapshot> beginning_;
};

} // namespace

void add_backdrop(rp::Game& game) {
    const auto rerun = std::make_shared<std::optional<Rerun>>();
    for (rp::Rules* page : {&game.scene<Menu>(), &game.scene<Settings>(), &game.scene<Help>()}) {
        page->draw([rerun](const rp::World& world, rp::Canvas& canvas) {
            if (world.try_get<Play>()) return; // the player's own fight is the backdrop
            if (!*rerun) rerun->emplace(world.assets());
            (*rerun)->draw(canvas);
        });
    }
}

} // namespace horde
