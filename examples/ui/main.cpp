// Every widget on one screen: a hero's sheet beside a shop, and a dialog over both.
// Click a widget, or choose it with the arrows and Enter.
#include <reprise/reprise.hpp>

#include <string>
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
    int load = 0;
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

void hero_sheet(rp::World& world, rp::Ui& ui) {
    Hero& hero = world.get<Hero>();
    ui.panel({.anchor = rp::Anchor::left, .width = 170}, [&] {
        ui.title("Hero");
        ui.text_field("Name", hero.name, {.max_length = 16, .placeholder = "Nobody"});
        ui.slider({"Strength ", hero.strength}, hero.strength, {.low = 1, .high = 9});
        ui.checkbox("Left-handed", hero.left_handed);
        ui.bar(hero.load, hero.strength, {.text = {"Carries ", hero.load, " of ", hero.strength}});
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
                const bool can_buy = hero.gold >= ware.price && hero.load < hero.strength;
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
    hero.load += 1;
    wares.erase(wares.begin() + order.ware);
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
    game.scene<Market>().state<Hero>().ui(hero_sheet).ui(shop).on(buy);
    game.scene<Farewell>().ui(farewell);
    return game.run<Market>(argc, argv);
}
