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

/// All the rules. The program runs them, and so does the test.
rp::Game make_game();
