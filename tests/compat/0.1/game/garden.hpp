// A very small game. It made the files in stored/, and the scripts of this folder run it.
#pragma once

#include <reprise/reprise.hpp>

namespace rp = reprise;

namespace garden {

inline constexpr rp::Action dig{"dig"}, steer{"steer"}, aim{"aim"};

struct Garden {
    int seeds = 0;
    int flowers = 0;
    float pace = 2;
    rp::Image emblem{rp::asset_id("old/emblem.png")};
    rp::Entity crate{};
    rp::Ticket sprouting{};
    std::vector<rp::Entity> exhibits{};
};

struct Gardener {};
struct Dug {};
struct Sprouted {};

enum class Season { spring, autumn };

struct Flags {
    int start_seeds = 10;
    bool fragile = false;
    std::optional<float> pace{};
    Season season = Season::spring;
    std::string owner{};
    rp::Map map{};
};

struct Best {
    int flowers = 0;
};

rp::Game make_game();

/// Spawns an inactive entity for each of the engine's plain structs, with no field at its default.
std::vector<rp::Entity> spawn_exhibits(rp::World& world);
/// Those components as JSON, in the same order.
std::vector<std::string> describe_exhibits(const rp::World& world, const std::vector<rp::Entity>& exhibits);

} // namespace garden
