// Each wave brings more zombies than the last, and tougher ones. It is cleared when they are all dead.
#include "horde.hpp"

#include <algorithm>
#include <cmath>

namespace horde {
namespace {

constexpr rp::Tick calm_ticks = 60;
constexpr rp::Tick ticks_between_packs = 170;
constexpr int largest_crowd = 20'000;

Breed pick_breed(rp::World& world, int wave) {
    rp::Random& random = world.random("waves");
    Breed picked;
    int shares = 0;
    for (const Breed& breed : world.assets().data<std::vector<Breed>>(assets::breeds)) {
        if (breed.first_wave > wave) continue;
        shares += breed.share;
        if (random.between(1, shares) <= breed.share) picked = breed;
    }
    picked.health *= 1 + 0.1f * (wave - 1);
    picked.speed *= random.uniform(0.85f, 1.15f) + 0.025f * (wave - 1);
    return picked;
}

void begin_wave(rp::World& world, const WaveBegan& wave) {
    Play& play = world.get<Play>();
    play.wave = wave.number;
    play.wave_began = world.now();
    play.zombies_left = 6 + 5 * wave.number + wave.number * wave.number;

    const auto graves = world.assets().get(assets::graveyard).objects("grave");
    const int pack = 3 + 2 * wave.number;
    rp::Random& random = world.random("waves");
    for (int zombie = 0; zombie < play.zombies_left; ++zombie) {
        const rp::Vec2 position = random.pick(graves)->position + random.direction() * 6;
        world.send(ZombieStirred{pick_breed(world, wave.number), position},
                   {.after = calm_ticks + zombie / pack * ticks_between_packs + random.between(0, 40)});
    }
}

void gather_crowd(rp::World& world, int crowd) {
    if (crowd < 0 || crowd > largest_crowd) {
        throw rp::Error("--zombies is " + std::to_string(crowd) + "; it must be from 0 to " + std::to_string(largest_crowd));
    }
    world.get<Play>().wave = 1;
    world.get<Play>().zombies_left = crowd;

    const auto& board = world.get<rp::grid::Board>();
    const rp::Rect graveyard = board.grid.bounds_of(board.area);
    // A great crowd stands closer together, or it would not fit within the walls.
    const float elbow_room = std::sqrt(graveyard.width * graveyard.height / std::max(crowd, 1)) / 4;
    while (world.count<Zombie>() < crowd) {
        const rp::Vec2 position = world.random("waves").point_in(graveyard);
        if (!board.is_free(board.grid.cell_at(position))) continue;
        Breed breed = pick_breed(world, 1);
        breed.radius = std::min(breed.radius, elbow_room);
        spawn_zombie(world, breed, position);
    }
}

} // namespace

void add_waves(rp::Rules& play) {
    play.on_enter([](rp::World& world) {
        if (const auto crowd = world.get<Play>().crowd) {
            gather_crowd(world, *crowd);
        } else {
            world.send(WaveBegan{1});
        }
    });
    play.on(begin_wave);
    play.on([](rp::World& world, const Died&, const Zombie&) {
        if (--world.get<Play>().zombies_left == 0) world.send(WaveCleared{});
    });
}

} // namespace horde
