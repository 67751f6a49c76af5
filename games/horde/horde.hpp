// The game's shared types. Each file next to this one is one mechanic or one screen.
#pragma once

#include "assets.hpp"

#include <reprise/reprise.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace rp = reprise;

namespace horde {

inline constexpr rp::Action attack{"attack"};
inline constexpr int halo_layer = 1; ///< in front of the crowd; the hero is drawn on it

struct Flags {
    std::optional<int> zombies{};
};

struct HighScore {
    int points = 0;

    /// Stores the score if it is a new best, and returns whether it was.
    bool offer(int score) {
        if (score <= points) return false;
        points = score;
        return true;
    }
};

/// What the hero can do, or what an upgrade adds to that.
struct Powers {
    int hearts = 0;
    float speed = 0;
    float damage = 0;
    float reach = 0;
    float swings_per_second = 0;
    int cuts = 0;    ///< per swing, spread around the hero
    float force = 0; ///< of the knockback
    float pull = 0;  ///< the range at which loot is attracted
};

/// An entry of breeds.json.
struct Breed {
    rp::Sheet sheet{};
    int first_wave = 1;
    int share = 1;       ///< its spawn weight, relative to the others
    int leads_every = 0; ///< it leads every Nth wave, with one more each time
    float health = 1;
    float speed = 30;
    float radius = 5;
    float mass = 1;
    float voice = 1;      ///< the pitch of its sounds
    float blast = 0;      ///< the radius of its explosion when it dies
    bool ghostly = false; ///< whether it passes through walls
    int points = 0;
    int coins = 0;
};

// Scenes

struct Menu {};
struct Settings {};
struct Help {};

struct Play {
    /// For practice: this many zombies are there from the start, and the hero cannot die.
    std::optional<int> crowd{};
    bool shows_hud = true;
    Powers powers{.hearts = 5,
                  .speed = 74,
                  .damage = 1,
                  .reach = 27,
                  .swings_per_second = 2.4f,
                  .cuts = 1,
                  .force = 170,
                  .pull = 26};
    int wave = 0;
    rp::Tick wave_began = 0;
    int zombies_left = 0; ///< in this wave, risen or not
    int coins = 0;
    int score = 0;
    int streak = 0; ///< kills since the hero was last hurt

    int multiplier() const { return std::min(1 + streak / 10, 10); }
};

/// Where in the graveyard packs of zombies rise.
struct Graves {
    std::vector<rp::Vec2> places{};
};

struct Pause {};

struct Shop {
    std::vector<std::size_t> offers{}; ///< indices into upgrades.json
};

struct GameOver {
    bool new_high_score = false;
};

// Components

struct Hero {
    rp::Vec2 facing{1, 0};
    rp::Tick safe_until = 0;
};

struct Zombie {
    Breed breed{};
};

struct Health {
    float left = 1;
};

// Events

struct WaveBegan {
    int number = 1;
};

struct ZombieStirred {
    Breed breed{};
    rp::Vec2 position{};
};

struct Swung {
    float angle = 0;
};

struct Struck {
    float damage = 0;
    rp::Vec2 push{};
};

struct Died {};
struct Burst {
    float radius = 0;
};

struct Healed {
    float hearts = 0;
};

struct CoinTaken {};
struct WaveCleared {};

// Collision layers

inline constexpr rp::Layers heroes = rp::collision_layer(1), zombies = rp::collision_layer(2);

// Graphics

inline constexpr rp::Color ink = rp::Color::rgb(0x1f1a2e), blood = rp::Color::rgb(0xe04e4a),
                           gold = rp::Color::rgb(0xffd659), slime = rp::Color::rgb(0xa8d666),
                           mist = rp::Color::rgb(0x9095b0);

/// The sprite of a character whose position is just above its feet.
inline rp::Sprite figure(rp::Sheet sheet) { return {.sheet = sheet, .origin = {0.5f, 10.0f / 13}, .y_sort = true}; }

/// Eases a body towards a velocity, so that knockback wears off gradually.
inline void steer(rp::Body& body, rp::Vec2 velocity, float grip) {
    body.velocity = rp::lerp(body.velocity, velocity, grip);
}

/// A system for a page that `cancel` closes.
inline void back_on_cancel(rp::World& world) {
    if (world.input().pressed(rp::actions::cancel)) world.pop();
}

/// A draw callback that darkens the fight under a screen.
inline void dim(const rp::World&, rp::Canvas& canvas) { canvas.rect(canvas.visible(), ink.faded(0.55f)); }

/// Spawns a zombie, ready to move.
void spawn_zombie(rp::World& world, const Breed& breed, rp::Vec2 position);

// Rules

void add_graveyard(rp::Rules& play);
void add_hero(rp::Rules& play);
void add_sword(rp::Rules& play);
void add_zombies(rp::Rules& play);
void add_bloaters(rp::Rules& play);
void add_waves(rp::Rules& play);
void add_wounds(rp::Rules& play);
void add_loot(rp::Rules& play);
void add_score(rp::Rules& play);
void add_gore(rp::Rules& play);
void add_sounds(rp::Rules& play);
void add_rumble(rp::Rules& play);
void add_touch(rp::Rules& play);
void add_hud(rp::Rules& play);

// Screens

void add_backdrop(rp::Game& game);
void add_menu(rp::Game& game);
void add_settings(rp::Game& game);
void add_help(rp::Game& game);
void add_pause(rp::Game& game);
void add_shop(rp::Game& game);
void add_game_over(rp::Game& game);
void add_cheats(rp::Game& game);

rp::Game make_game();

} // namespace horde
