#pragma once

#include <reprise/reprise.hpp>

namespace rp = reprise;

/// The scene, with its state.
struct Play {
    int score = 0;
};

// Components
struct Hero {
    float speed = 90;
};
struct Coin {};

/// An event.
struct CoinTaken {};

/// Registers all systems and listeners. Both the program and the test run this game.
rp::Game make_game();
