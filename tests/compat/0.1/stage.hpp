// What the cases of the simulation and of the presentation share. They run in this folder.
#pragma once

#include "check.hpp"

#include <reprise/reprise.hpp>
#include <reprise/sim/simulation.hpp>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace rp = reprise;

namespace compat {

struct Play {
    int score = 0;
};

inline rp::Rulebook empty_game() {
    rp::Rulebook rules;
    rules.scene<Play>();
    return rules;
}

/// A started simulation with a screen of 64 by 48.
struct Stage {
    explicit Stage(const rp::Rulebook& rules = empty_game()) : sim(rules, assets, {.screen_size = {64, 48}}) {
        sim.start(Play{});
    }
    rp::World& world() { return sim.world(); }
    rp::Vec2 position(rp::Entity entity) { return world().get<rp::Transform>(entity).position; }

    rp::Assets assets{"assets"};
    rp::Simulation sim;
};

inline bool near(rp::Vec2 a, rp::Vec2 b, float slack = 0.001f) { return rp::distance(a, b) <= slack; }

/// A temporary folder.
struct Scratch {
    Scratch() { std::filesystem::create_directory(folder); }
    ~Scratch() { std::filesystem::remove_all(folder); }

    std::string path(const char* name) const { return folder / name; }
    std::string write(const char* name, std::string_view text) const {
        std::ofstream{path(name), std::ios::binary} << text;
        return path(name);
    }
    std::string read(const char* name) const {
        std::ostringstream text;
        text << std::ifstream{path(name), std::ios::binary}.rdbuf();
        return text.str();
    }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("garden-" + std::to_string(std::random_device{}()));
};

} // namespace compat
