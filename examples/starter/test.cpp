// Plays the game with no window. It runs in the game's folder: ctest --test-dir build
#include "game.hpp"

#include <reprise/sim/simulation.hpp>

#include <cstdio>

int main() {
    const rp::Assets assets{"assets"};
    rp::Simulation sim{make_game(), assets};

    sim.press(rp::actions::right);
    sim.step(50);

    const int score = sim.world().get<Play>().score;
    std::printf("Walking right should take 1 coin, and took %d.\n", score);
    return score == 1 ? 0 : 1;
}
