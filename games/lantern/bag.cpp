// Mina's bag. An item that is dropped on another may make a third.
#include "lantern.hpp"

namespace lantern {
namespace {

struct Recipe {
    Item kept, spent, made;
};

constexpr Recipe recipes[] = {{Item::lantern, Item::matches, Item::lit_lantern}, {Item::scarf, Item::oil, Item::wick}};

void combine(rp::World& world, const rp::Dropped& dropped, Story& story) {
    if (!dropped.to || dropped.to->container != dropped.from.container) return;
    const std::set<Item> pair{story.bag.at(dropped.from.index), story.bag.at(dropped.to->index)};
    for (const Recipe& recipe : recipes) {
        if (pair != std::set{recipe.kept, recipe.spent}) continue;
        std::ranges::replace(story.bag, recipe.kept, recipe.made);
        std::erase(story.bag, recipe.spent);
        world.send(rp::PlaySound{recipe.spent == Item::matches ? assets::sounds::match : assets::sounds::take});
        return;
    }
    rp::say(world, {mina, tr("Those two don't go together.")});
}

void show_bag(rp::World& world, rp::Ui& ui) {
    if (is_busy(world)) return;
    ui.row({.anchor = rp::Anchor::bottom}, [&] {
        for (int index = 0; const Item item : world.get<const Story>().bag) {
            const auto& [title, icon] = label_for(world, item);
            ui.item_slot(title, {"bag", index++}, {.icon = icon, .width = 150, .height = 150, .tooltip = title});
        }
    });
}

} // namespace

const Label& label_for(const rp::World& world, Item item) {
    return world.assets().data<std::map<Item, Label>>(assets::labels).at(item);
}

void give(rp::World& world, Item item) {
    Story& story = world.get<Story>();
    story.bag.push_back(item);
    story.found.insert(item);
    world.send(rp::PlaySound{assets::sounds::take});
}

void add_bag(rp::Rules& room) { room.ui(show_bag).on(combine); }

} // namespace lantern
