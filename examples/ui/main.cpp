// Every widget on one screen: a hero's sheet beside a shop, and a dialog over both.
// Click a widget, or choose it with the arrows and Enter. Drag what you buy within the bag, or out of it.
#include <reprise/reprise.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace rp = reprise;

namespace {

struct Ware {
    std::string name{};
    int price = 0;
    std::string about{};
};

struct Hero {
    std::string name{};
    int gold = 60;
    int strength = 4;
    bool left_handed = false;
    int calling = 0;
    std::array<std::string, 9> bag{};
    int page = 0;

    int load() const { return static_cast<int>(bag.size() - std::ranges::count(bag, "")); }
};

struct Market {
    std::vector<Ware> wares{
        {"Rope", 5, "Fifty feet, hardly used."},
        {"Lantern", 12, "Burns for a night."},
        {"Bread", 2, "Doubles as a club."},
        {"Shield", 30, "Has one dent, from the inside."},
        {"Horse", 200, "More than you can afford."},
        {"Map", 8, "Of somewhere."},
        {"Boots", 14, "Two, both left."},
        {"Cloak", 20, "Hides the boots."},
    };
};

struct Farewell {};

struct Buy {
    int ware = 0;
};

void traits(Hero& hero, rp::Ui& ui) {
    ui.text_field("Name", hero.name, {.max_length = 16, .placeholder = "Nobody"});
    ui.dropdown("Calling", hero.calling, {"Knight", "Thief", "Scribe"});
    ui.slider({"Strength ", hero.strength}, hero.strength, {.low = 1, .high = 9});
    ui.checkbox("Left-handed", hero.left_handed);
}

void bag(const Hero& hero, rp::Ui& ui) {
    ui.grid(3, [&] {
        for (int index = 0; const std::string& item : hero.bag) {
            ui.item_slot(item, {"bag", index++}, {.height = 21, .draggable = !item.empty()}, [&] { ui.label(item); });
        }
    });
}

void diary(rp::Ui& ui) {
    ui.list({.height = 69}, {.count = 100'000, .height = 11},
            [&](int day) { ui.label(rp::rich("[color=#f2b84b]Day {day}[/color] It rained.").with("day", day + 1)); });
}

void hero_sheet(rp::World& world, rp::Ui& ui) {
    Hero& hero = world.get<Hero>();
    ui.panel({.anchor = rp::Anchor::left, .width = 170}, [&] {
        ui.tabs(hero.page, {"Hero", "Bag", "Diary"}, [&] {
            if (hero.page == 0) traits(hero, ui);
            if (hero.page == 1) bag(hero, ui);
            if (hero.page == 2) diary(ui);
        });
        ui.bar(hero.load(), hero.strength, {.text = {"Carries ", hero.load(), " of ", hero.strength}});
        ui.row([&] {
            ui.label({hero.gold, " gold"}, {.tooltip = "There is no way to earn more."});
            ui.stretch();
            if (ui.button("Leave")) world.push(Farewell{});
        });
    });
}

void shop(rp::World& world, rp::Ui& ui) {
    const Hero& hero = world.get<Hero>();
    ui.panel({.anchor = rp::Anchor::right, .width = 136}, [&] {
        ui.title("Shop");
        ui.list({.height = 85, .align = rp::Align::left}, [&] {
            int index = 0;
            for (const Ware& ware : world.get<Market>().wares) {
                const bool can_buy = hero.gold >= ware.price && hero.load() < hero.strength;
                ui.button({ware.name, ", ", ware.price, " gold"}, Buy{index++},
                          {.enabled = can_buy, .tooltip = ware.about});
            }
        });
    });
}

void buy(rp::World& world, const Buy& order) {
    Hero& hero = world.get<Hero>();
    std::vector<Ware>& wares = world.get<Market>().wares;
    hero.gold -= wares[order.ware].price;
    *std::ranges::find(hero.bag, "") = wares[order.ware].name;
    wares.erase(wares.begin() + order.ware);
}

void move_item(rp::World&, const rp::Dropped& dropped, Hero& hero) {
    std::string& item = hero.bag[dropped.from.index];
    if (dropped.to) std::swap(item, hero.bag[dropped.to->index]);
    if (dropped.on_world) item.clear();
}

void farewell(rp::World& world, rp::Ui& ui) {
    ui.panel([&] {
        ui.label("Where to?");
        ui.row([&] {
            const auto choice = [&](const char* name, const char* about) {
                return ui.card(name, {.width = 76}, [&] {
                    ui.label(name, {.color = rp::Theme{}.accent});
                    ui.label(about);
                });
            };
            if (choice("Back", "One more look at the horse.")) world.pop();
            if (choice("Anew", "With a full purse.")) world.reset_to(Market{});
        });
    });
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{{.title = "Widgets", .background = rp::Color::rgb(0x2c3e46)}};
    game.scene<Market>().state<Hero>().ui(hero_sheet).ui(shop).on(buy).on(move_item);
    game.scene<Farewell>().ui(farewell);
    return game.run<Market>(argc, argv);
}
