// Zombies climb out of the ground, follow a flow field to the hero, and bite.
#include "horde.hpp"

namespace horde {

/// A zombie that is still leaving its grave, and can neither deal nor take damage.
struct Rising {
    Breed breed{};
};

namespace {

constexpr float zombie_grip = 0.1f;
constexpr float bite_push = 900;

void stir(rp::World& world, const ZombieStirred& stirred) {
    world.spawn(Rising{stirred.breed}, rp::Transform{stirred.position}, figure(stirred.breed.sheet),
                rp::Animation{.tag = "rise", .loop = false});
}

void stand_up(rp::World& world, const rp::AnimationEnded&, rp::Entity grave, const Rising& rising,
              const rp::Transform& transform) {
    world.destroy(grave);
    spawn_zombie(world, rising.breed, transform.position);
}

void hunt(rp::World& world, const Hero&, const rp::Transform& hero) {
    const auto& board = world.get<const rp::grid::Board>();
    const auto& scent = world.get<const rp::grid::FlowField>();
    if (const rp::Vec2i cell = board.grid.cell_at(hero.position); cell != scent.goal) {
        world.get<rp::grid::FlowField>().lead_to(cell, board, {.diagonal = true});
    }
    world.each([&](const Zombie& zombie, const rp::Transform& transform, rp::Body& body, rp::Sprite& sprite) {
        const rp::Vec2i next = scent.next(board.grid.cell_at(transform.position)).value_or(scent.goal);
        const rp::Vec2 target = next == scent.goal || zombie.breed.ghostly ? hero.position : board.grid.center_of(next);
        steer(body, rp::normalized(target - transform.position) * zombie.breed.speed, zombie_grip);
        sprite.flip_x = hero.position.x < transform.position.x;
    });
}

void bite(rp::World& world, rp::Entity entity, const Hero& hero) {
    if (world.now() < hero.safe_until) return;
    std::optional<rp::Touch> first;
    rp::each_touching(world, entity, [&](const rp::Touch& touch) {
        if (!first && world.has<Zombie>(touch.other)) first = touch;
    });
    if (first) world.send(Struck{1, -first->normal * bite_push}, {.to = entity, .from = first->other});
}

} // namespace

void spawn_zombie(rp::World& world, const Breed& breed, rp::Vec2 position) {
    world.spawn(Zombie{breed}, Health{breed.health}, rp::Transform{position},
                rp::Body{.mass = breed.mass, .fixed_rotation = true},
                rp::Collider{.shape = rp::Circle{breed.radius},
                             .layers = zombies,
                             .mask = breed.ghostly ? heroes : rp::all_layers,
                             .friction = 0},
                figure(breed.sheet), rp::Animation{.tag = "walk", .speed = world.random("looks").uniform(0.8f, 1.2f)});
}

void add_zombies(rp::Rules& play) { play.state<rp::grid::FlowField>().on(stir).on(stand_up).each(hunt).each(bite); }

} // namespace horde
