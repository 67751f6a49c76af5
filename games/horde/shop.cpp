// Between waves the hero rests, and may buy from four of the upgrades in upgrades.json. Each level costs more.
#include "horde.hpp"

#include <algorithm>
#include <map>

namespace horde {

struct Upgrade {
    std::string name{};
    std::string text{};
    rp::Image icon{};
    int price = 0;
    int levels = 1;
    Powers boost{};
};

/// The level of each upgrade that the hero has bought.
struct Purchases {
    std::map<std::string, int> levels{};

    int level_of(const Upgrade& upgrade) const { return levels.contains(upgrade.name) ? levels.at(upgrade.name) : 0; }
    int price_of(const Upgrade& upgrade) const {
        return upgrade.price * (1 + level_of(upgrade)) * (2 + level_of(upgrade)) / 2;
    }
    bool has_all(const Upgrade& upgrade) const { return level_of(upgrade) >= upgrade.levels; }
};

struct ShopOpened {};

struct Bought {
    std::size_t upgrade = 0;
};

namespace {

constexpr std::size_t most_offers = 4;
constexpr rp::Tick breather_ticks = 110;

const std::vector<Upgrade>& upgrades(const rp::World& world) {
    return world.assets().data<std::vector<Upgrade>>(assets::upgrades);
}

void open_shop(rp::World& world, const ShopOpened&, const Hero&) {
    Shop shop;
    for (std::size_t index = 0; index < upgrades(world).size(); ++index) {
        if (!world.get<const Purchases>().has_all(upgrades(world)[index])) shop.offers.push_back(index);
    }
    world.random("shop").shuffle(shop.offers);
    shop.offers.resize(std::min(shop.offers.size(), most_offers));
    world.push(shop);
}

void buy(rp::World& world, const Bought& bought) {
    const Upgrade& upgrade = upgrades(world).at(bought.upgrade);
    Play& play = world.get<Play>();
    play.coins -= world.get<Purchases>().price_of(upgrade);
    ++world.get<Purchases>().levels[upgrade.name];

    Powers& powers = play.powers;
    powers.hearts += upgrade.boost.hearts;
    powers.speed += upgrade.boost.speed;
    powers.damage += upgrade.boost.damage;
    powers.reach += upgrade.boost.reach;
    powers.swings_per_second += upgrade.boost.swings_per_second;
    powers.cuts += upgrade.boost.cuts;
    powers.force += upgrade.boost.force;
    powers.pull += upgrade.boost.pull;
    if (upgrade.boost.hearts > 0) world.below()->send(Healed{1.0f * powers.hearts});
}

void show_offer(rp::World& world, rp::Ui& ui, std::size_t index) {
    const Upgrade& upgrade = upgrades(world).at(index);
    const Purchases& purchases = world.get<const Purchases>();
    const int price = purchases.price_of(upgrade);
    const bool sold_out = purchases.has_all(upgrade), affordable = price <= world.get<const Play>().coins;
    const bool chosen = ui.card(upgrade.name, {.width = 80, .enabled = affordable && !sold_out}, [&] {
        ui.picture(upgrade.icon, {.scale = 2});
        ui.label(upgrade.name);
        ui.bar(purchases.level_of(upgrade), upgrade.levels, {.width = 48, .height = 4});
        ui.label(upgrade.text, {.color = mist});
        ui.stretch();
        if (!sold_out) ui.label({price, " coins"}, {.color = affordable ? gold : blood});
    });
    if (chosen) world.send(Bought{index});
}

void show_shop(rp::World& world, rp::Ui& ui) {
    const Play& play = world.get<const Play>();
    ui.panel([&] {
        ui.title({"Wave ", play.wave, " cleared"});
        ui.label({"You have ", play.coins, " coins"}, {.color = gold});
        ui.row([&] {
            for (const std::size_t index : world.get<const Shop>().offers) {
                if (index < upgrades(world).size()) show_offer(world, ui, index); // the file may have been edited
            }
        });
        if (ui.button("Next wave")) world.pop(WaveBegan{play.wave + 1});
    });
}

} // namespace

void add_shop(rp::Game& game) {
    game.scene<Play>().state<Purchases>().on(open_shop).on([](rp::World& world, const WaveCleared&) {
        world.send(Healed{1});
        world.send(ShopOpened{}, {.after = breather_ticks});
    });
    game.scene<Shop>().draw(dim).ui(show_shop).on(buy);
    game.scene<Shop>().invariant("the hero is not in debt",
                                 [](const rp::World& world) { return world.get<Play>().coins >= 0; });
}

} // namespace horde
