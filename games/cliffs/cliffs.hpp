// The game's shared types. Each file next to this one is one mechanic, and they communicate only through events.
#pragma once

#include "assets.hpp"

#include <reprise/reprise.hpp>

#include <set>

namespace rp = reprise;

namespace cliffs {

inline constexpr rp::Action undo{"undo"};

struct Flags {
    rp::Map map{};
};

// Scenes

struct Title {};

struct Play {
    rp::Map map = assets::island;
    rp::Vec2i start{};
    std::set<rp::Vec2i> fall_points{};
    /// The scale of the sprites, to suit the map's tile size.
    float figure_scale = 1;
    int stars = 0;
    int steps = 0;
    int falls = 0;
};

struct Paused {};

struct Ending {
    int steps = 0;
    int falls = 0;
};

// Components

struct Hero {
    int stars = 0;
};

struct Star {
    rp::Vec2i cell{};
};

struct Falling {
    rp::Vec2 from{}, to{};
    rp::Tick began = 0;
    int ticks = 0;
    bool lands = true;
};

// Events, in addition to those of `rp::grid`

struct FallRequested {};

struct FallEnded {
    int x = 0, y = 0;
};

struct StarGathered {
    int stars_left = 0;
};

struct JourneyEnded {};

// Graphics

inline constexpr rp::Color ink = rp::Color::rgb(0x1f1a2e);
inline constexpr rp::Color cream = rp::Color::rgb(0xfff8ea);
inline constexpr rp::TextStyle caption{.color = cream, .align = rp::Align::center, .outline = ink};

/// The point of a character's sprite that is placed on the centre of its cell.
inline constexpr rp::Vec2 figure_origin{0.5f, 0.625f};

/// The position and scale of a character on that cell.
rp::Transform standing_on(const rp::World& world, rp::Vec2i cell);

// Rules

void add_title(rp::Game& game);
void add_island(rp::Rules& play);
void add_terrain(rp::Rules& play);
void add_falling(rp::Rules& play);
void add_gait(rp::Rules& play);
void add_stars(rp::Rules& play);
void add_signs(rp::Rules& play);
void add_undo(rp::Rules& play);
void add_sounds(rp::Rules& play);
void add_rumble(rp::Rules& play);
void add_pause(rp::Game& game);
void add_ending(rp::Game& game);
void add_touch(rp::Game& game);

rp::Game make_game();

} // namespace cliffs
