// The game's shared types. Each file next to this one is one rule, one room or one screen.
#pragma once

#include "assets.hpp"

#include <reprise/reprise.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace rp = reprise;

namespace lantern {

using rp::tr;

inline constexpr rp::Action skip{"skip"};

enum class Item { lantern, lit_lantern, star, matches, key, oil, scarf, wick };
enum class Ending { caged, freed, befriended };
enum class Fact { sent_up, saw_cage, unlocked, met_star, promised, confessed, apologised, wick_fitted };

/// All that Mina has found and done. It outlives the rooms.
struct Story {
    std::vector<Item> bag{Item::lantern}; ///< the lantern, in whichever state, is always first
    std::set<Item> found{};
    std::set<Fact> facts{};
};

struct Profile {
    bool hints = true;
    std::set<Ending> endings{};
};

// Scenes

struct Title {};
struct Paused {};

struct Shore {
    std::optional<Ending> ending{}; ///< none at the beginning of the story
};

struct Room {
    rp::Data plan = assets::plans::kitchen;
    float entry = 1500;
};

// Components

struct Beam {};
struct Boat {};

struct Mina {
    float goal = 0; ///< the x that she walks to
};

/// A part of a room. Pressing it leads to a step of `Deed`, and so does each item that it has a use for.
struct Spot {
    rp::RichText title{};
    rp::Rect area{};
    float stand = 0; ///< the x from which Mina reaches it
    rp::Name step{};
    std::map<Item, rp::Name> uses{};
    Room leads_to{};
};

/// The sequence of all that happens in the rooms. Each room's file adds its steps.
struct Deed {
    rp::Entity spot{};
    std::optional<Item> item{};
    rp::Name step = "walk"; ///< where it starts
};

// The cast, in each mood

inline const rp::Speaker narrator{}, mina{tr("Mina"), assets::portraits::mina_calm},
    mina_worried{tr("Mina"), assets::portraits::mina_worried}, mina_glad{tr("Mina"), assets::portraits::mina_glad},
    keeper{.name = tr("Grandfather"), .portrait = assets::portraits::keeper_stern, .far_side = true},
    keeper_sorry{.name = tr("Grandfather"), .portrait = assets::portraits::keeper_sorry, .far_side = true},
    star{.name = tr("Star"), .portrait = assets::portraits::star_afraid, .far_side = true},
    star_glad{.name = tr("Star"), .portrait = assets::portraits::star_glad, .far_side = true};

inline constexpr rp::Color night = rp::Color::rgb(0x14122b), amber = rp::Color::rgb(0xffc27a),
                           moonlight = rp::Color::rgb(0x8fb0ff), starlight = rp::Color::rgb(0xfff4d6);

template <Fact fact>
bool knows(const Story& story) {
    return story.facts.contains(fact);
}

template <Fact fact>
void learn(Story& story) {
    story.facts.insert(fact);
}

inline rp::Steps fade_out() { return rp::Steps{}.send(rp::FadeOut{}).until<rp::FadedOut>(); }
inline bool is_busy(const rp::World& world) { return world.count<rp::Sequence>() > 0 || rp::current_line(world); }
bool has_arrived(const rp::World& world);
rp::Steps kitchen_deeds(), cellar_deeds(), lamp_room_deeds();

void set_stage(rp::World& world, rp::Data file);
void enter_mina(rp::World& world, rp::Vec2 feet, float scale);
void give(rp::World& world, Item item);
void show_endings_and_credits(const rp::World& world, rp::Ui& ui);

/// An entry of labels.json.
struct Label {
    rp::RichText title{};
    rp::Image icon{};
};

const Label& label_for(const rp::World& world, Item item);

void add_mina(rp::Rules& scene);
void add_bag(rp::Rules& room);
void add_spots(rp::Rules& room);
void add_shore(rp::Rules& shore);
void add_menus(rp::Game& game);

rp::Game make_game();

} // namespace lantern
