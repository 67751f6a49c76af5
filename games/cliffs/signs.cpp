// Walking into a sign shows its text until the next step. The text is the object's name in the map.
#include "cliffs.hpp"

namespace cliffs {

struct Reading {
    std::string words{};
};

namespace {

void read_sign(rp::World& world, const rp::grid::MoveBlocked& blocked) {
    const rp::Level& level = world.assets().get(world.get<const Play>().map).level();
    for (const rp::LevelObject* sign : level.objects("sign")) {
        if (level.grid.cell_at(sign->center) == rp::Vec2i{blocked.x, blocked.y})
            world.get<Reading>().words = sign->name;
    }
}

void show_words(rp::World& world, rp::Ui& ui) {
    const std::string& words = world.get<const Reading>().words;
    if (words.empty()) return;
    ui.panel({.anchor = rp::Anchor::bottom, .offset = {0, -14}},
             [&] { rp::prompt_label(world, ui, words, {.width = 166}); });
}

} // namespace

void add_signs(rp::Rules& play) {
    play.state<Reading>().on(read_sign).ui(show_words);
    play.on([](rp::World& world, const rp::grid::MoveBegan&) { world.get<Reading>().words.clear(); });
}

} // namespace cliffs
