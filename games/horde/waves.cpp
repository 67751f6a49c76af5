// Each wave brings more zombies than the last, and tougher ones, pack by pack. It is cleared when they are all dead.
#include "horde.hpp"

#include <algorithm>
#include <cmath>

namespace horde {

/// Some of a wave's zombies are due.
struct PackWoke {
    int size = 0;
    bool surrounds = false; ///< whether they rise around the hero, or at a grave
};

namespace {

constexpr rp::Tick calm_ticks = 40;
constexpr float ring_radius = 80;
constexpr int largest_crowd = 20'000;

const std::vector<Breed>& breeds(const rp::World& world) {
    return world.assets().data<std::vector<Breed>>(assets::breeds);
}

Breed pick_breed(rp::World& world) {
    const int wave = world.get<const Play>().wave;
    rp::Random& random = world.random("waves");
    Breed picked;
    int shares = 0;
    for (const Breed& breed : breeds(world)) {
        if (breed.first_wave > wave || breed.share <= 0) continue;
        shares += breed.share;
        if (random.between(1, shares) <= breed.share) picked = breed;
    }
    if (!picked.sheet)
        throw rp::Error("breeds.json: wave " + std::to_string(wave) + " needs a breed with a sheet and a share");
    const int waves_past = wave - 1;
    picked.health *= 1 + 0.08f * waves_past + 0.016f * waves_past * waves_past;
    picked.mass *= 1 + 0.07f * waves_past;
    picked.speed *= random.uniform(0.85f, 1.15f) + 0.045f * waves_past;
    return picked;
}

rp::Vec2 some_grave(rp::World& world) { return world.random("waves").pick(world.get<const Graves>().places); }

void begin_wave(rp::World& world, const WaveBegan& wave) {
    Play& play = world.get<Play>();
    play.wave = wave.number;
    play.wave_began = world.now();

    const rp::Tick ticks_between_packs = std::max(220 - 10 * wave.number, 90);
    const int pack_size = 3 + 2 * wave.number;
    for (int pack = 0; pack < 3 + wave.number / 2; ++pack) {
        world.send(PackWoke{pack_size, pack % 2 == 0}, {.after = calm_ticks + pack * ticks_between_packs});
        play.zombies_left += pack_size;
    }
    for (const Breed& breed : breeds(world)) {
        if (breed.leads_every <= 0 || wave.number % breed.leads_every != 0) continue;
        for (int leader = 0; leader < wave.number / breed.leads_every; ++leader) {
            world.send(ZombieStirred{breed, some_grave(world)}, {.after = ticks_between_packs});
            ++play.zombies_left;
        }
    }
}

void raise_pack(rp::World& world, const PackWoke& pack, const Hero&, const rp::Transform& hero) {
    const auto& board = world.get<const rp::grid::Board>();
    rp::Random& random = world.random("waves");
    const rp::Vec2 grave = some_grave(world), first = random.direction() * ring_radius;
    for (int zombie = 0; zombie < pack.size; ++zombie) {
        rp::Vec2 position = hero.position + rp::rotated(first, 2 * rp::pi * zombie / pack.size);
        if (!pack.surrounds || !board.is_free(board.grid.cell_at(position))) position = grave + random.direction() * 7;
        const int delay = random.between(0, 40);
        world.send(ZombieStirred{pick_breed(world), position}, {.after = delay});
    }
}

void gather_crowd(rp::World& world, int crowd) {
    if (crowd < 0 || crowd > largest_crowd) {
        throw rp::Error("--zombies is " + std::to_string(crowd) + "; it must be from 0 to " +
                        std::to_string(largest_crowd));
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
        Breed breed = pick_breed(world);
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
    play.on(begin_wave).on(raise_pack);
    play.on([](rp::World& world, const Died&, const Zombie&) {
        if (--world.get<Play>().zombies_left == 0) world.send(WaveCleared{});
    });
}

} // namespace horde
