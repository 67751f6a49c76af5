// A falling hero ignores input, and drops to the first ground below. If there is none, the hero returns to the start.
#include "cliffs.hpp"

#include <algorithm>
#include <cmath>

namespace cliffs {
namespace {

constexpr int teeter_ticks = 8; // the moment in mid-air before the drop
constexpr int longest_drop_ticks = 48;
constexpr rp::Vec2i out_of_sight{0, 3};

std::optional<rp::Vec2i> ground_below(const rp::World& world, rp::Vec2i cell) {
    const auto& board = world.get<rp::grid::Board>();
    for (++cell.y; board.area.contains(cell); ++cell.y) {
        if (board.is_free(cell) && !world.get<Play>().fall_points.contains(cell)) return cell;
    }
    return std::nullopt;
}

void begin_fall(rp::World& world, const FallRequested&, rp::Handle<Hero> hero, rp::grid::Walker& walker) {
    const std::optional<rp::Vec2i> ground = ground_below(world, walker.cell);
    const rp::Vec2i bottom = ground.value_or(walker.cell + out_of_sight);
    const rp::Vec2i landing = ground.value_or(world.get<const Play>().start);
    const int ticks = std::min<int>(12 * std::sqrt(bottom.y - walker.cell.y), longest_drop_ticks);

    walker.frozen = true;
    world.add(hero, Falling{.from = standing_on(world, walker.cell).position,
                            .to = standing_on(world, bottom).position,
                            .began = world.now() + teeter_ticks,
                            .ticks = ticks,
                            .lands = ground.has_value()});
    world.send(FallEnded{landing.x, landing.y}, {.after = teeter_ticks + ticks, .to = hero});
}

void drop(const rp::World& world, const Falling& falling, rp::Transform& transform, rp::Sprite& sprite) {
    const float time = world.now() > falling.began ? 1.0f * (world.now() - falling.began) / falling.ticks : 0;
    transform.position = rp::lerp(falling.from, falling.to, time * time);
    if (!falling.lands) sprite.tint = rp::Color{}.faded(1 - time);
}

void land(rp::World& world, const FallEnded& landed, rp::Handle<Hero> hero, const Falling& falling,
          rp::grid::Walker& walker, rp::Sprite& sprite) {
    world.remove<Falling>(hero);
    walker.cell = {landed.x, landed.y};
    walker.facing = rp::grid::Direction::down;
    walker.frozen = false;
    sprite.tint = {};
    if (!falling.lands) world.send(rp::Teleported{}, {.to = hero});
}

void raise_dust(rp::World& world, const FallEnded& landed, rp::Handle<Hero>) {
    world.spawn(standing_on(world, {landed.x, landed.y}),
                rp::Sprite{.sheet = assets::dust, .origin = {0.5f, 0}, .layer = 1},
                rp::Animation{.tag = "puff", .loop = false, .then_destroy = true});
    world.each([](rp::Camera& camera) { camera.shake = 2; });
}

} // namespace

void add_falling(rp::Rules& play) { play.on(begin_fall).each(drop).on(land).on(raise_dust); }

} // namespace cliffs
