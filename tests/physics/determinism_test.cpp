// A snapshot has one future: no cache of the engine's decides how a run goes on.
#include "physics/solver.hpp"
#include "physics/turmoil.hpp"
#include "support/twins.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/grid/walking.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/sprite/parent.hpp>
#include <reprise/sprite/tween.hpp>

namespace reprise::test::lab::future {

using physics::SavedSolver;
using physics::Solver;

/// Four cells wide, with its top at y = 48.
TileMap small_floor() {
    TileMap map{.size = {4, 4}, .solid_tiles = {1}};
    map.fill({0, 3, 4, 1}, {1});
    return map;
}

/// Drops a ball at `x`, and expects it to land on a `small_floor` in the unbroken run, after a restore and after a
/// load.
void expect_one_landing(Lab& lab, float x) {
    const Entity ball = lab.thing({x, 0}, {Circle{4}});
    lab.sim.step(2);
    const TempDir folder;
    const Snapshot snapshot = lab.sim.snapshot();
    lab.sim.save(folder / "run.save");
    lab.sim.step(60);
    const std::uint64_t unbroken = lab.sim.hash();
    EXPECT_NEAR(lab.position(ball).y, 44, skin);

    lab.sim.restore(snapshot);
    Lab loaded;
    EXPECT_THAT(loaded.sim.load(folder / "run.save"), IsEmpty());
    for (Lab* run : {&lab, &loaded}) {
        run->sim.step(60);
        EXPECT_EQ(run->sim.hash(), unbroken);
    }
}

TEST(Determinism, ACopyOfAMapAndItsColliderIsSolid) {
    Lab lab;
    const Entity map = lab.world().spawn(small_floor(), MapCollider{});
    lab.sim.step(2);
    lab.world().spawn(lab.world().get<TileMap>(map), lab.world().get<MapCollider>(map), Transform{{200, 0}});
    expect_one_landing(lab, 230);
}

TEST(Determinism, AMapStaysSolidWithoutColliders) {
    Lab lab;
    const Entity map = lab.world().spawn(small_floor(), MapCollider{});
    lab.sim.step(2);
    lab.world().remove<Colliders>(map);
    expect_one_landing(lab, 30);
}

TEST(Determinism, TilesThatALoadHasRenumberedAreTracedAndCanBeChangedBack) {
    const TempDir folder;
    Lab before, after;
    const auto map = before.world().spawn(small_floor(), MapCollider{});
    before.sim.step();
    before.sim.save(folder / "run.save");
    after.sim.load(folder / "run.save");
    after.world().get(map).changes[0].cells.set({1, 3}, {true, {2}});
    after.sim.step();
    EXPECT_FALSE(cast_ray(after.world(), {24, 0}, {24, 99}));
    after.world().get(map).set({1, 3}, {1});
    after.sim.step();
    EXPECT_TRUE(cast_ray(after.world(), {24, 0}, {24, 99}));
}

TEST(Determinism, ASolverThatASnapshotCannotPutBackIsAnError) {
    Simulation sim = turmoil(4);
    sim.step(30);
    const Snapshot sound = sim.snapshot();
    sim.step(30);
    const std::uint64_t unbroken = sim.hash();

    SavedSolver saved = sim.world().get<Solver>().saved();
    saved.words.pop_back();
    EXPECT_THAT(error_of([&] { Describe<Solver>::restore(sim.world().get<Solver>(), SavedSolver{saved}); }),
                HasSubstr("cannot restore the physics solver from this snapshot or checkpoint: the saved solver"));
    EXPECT_TRUE(Describe<Solver>::load(saved).needs_rebuild());

    sim.restore(sound);
    sim.step(30);
    EXPECT_EQ(sim.hash(), unbroken);
}

/// What a migration may do to a world that has been loaded.
void migrate(World& world) {
    std::vector<Entity>& toys = world.get<Toys>().list;
    std::erase_if(toys, [&](Entity toy) { return !world.alive(toy); });
    for (int count = 0; count < 4; ++count) world.destroy(toys[count]);
    world.add(toys[4], Collider{Circle{3}});
    world.remove<Colliders>(toys[5]);
    world.remove<Joint>(toys[6]);
    for (int count = 0; count < 4; ++count) add_toy(world, playpen);
}

TEST(Determinism, AWorldThatWasMigratedAfterALoadGoesOnAtAnotherTickRate) {
    const TempDir folder;
    const Rulebook book = Lab::rulebook({.gravity = {0, gravity}}, add_turmoil);
    Simulation old = turmoil(6);
    old.step(80);
    old.save(folder / "old.save");
    for (const bool other_format : {false, true}) {
        Simulation scratch{book};
        scratch.load(folder / "old.save");
        SavedSolver saved = scratch.world().get<Solver>().saved();
        if (other_format) saved.format = Name{"box2d-3.1.0/1"};
        scratch.world().get<Solver>() = Solver{saved};
        migrate(scratch.world());
        const Snapshot migrated = scratch.snapshot();

        for (const int ticks_per_second : {30, 120}) {
            Simulation patched{book, {.ticks_per_second = ticks_per_second}};
            patched.restore(migrated);
            EXPECT_EQ(patched.world().get<Solver>().needs_rebuild(), other_format);
            patched.step(ticks_per_second);
            EXPECT_FALSE(patched.world().get<Solver>().needs_rebuild());
            // The stack that stands apart is as it was.
            int stacked = 0;
            each_in_rect(patched.world(), {499, -49, 2, 48}, [&](Entity) { ++stacked; });
            EXPECT_EQ(stacked, 3);
            const std::uint64_t first = patched.hash();
            patched.restore(migrated);
            patched.step(ticks_per_second);
            EXPECT_EQ(patched.hash(), first);
        }
    }
}

/// All that `meddle` has made, dead or alive, in any scene.
struct Cast {
    std::vector<Entity> list{};
};

struct Reminded {};
struct Reminder {
    Ticket ticket{};
    int heard = 0;
};

constexpr Rect stage_area{0, -40, 160, 120};

TileMap any_map(Random& random) {
    if (random.chance(0.3f)) return {Map{asset_id("castle.ldtk")}};
    TileMap map{.size = {10, 8}, .solid_tiles = {1}};
    map.fill({0, random.between(3, 6), 10, 1}, {1});
    return map;
}

Entity spawn_any(World& world) {
    Random& random = world.random();
    const Transform at{random.point_in(stage_area)};
    switch (random.between(0, 6)) {
    case 0: return world.spawn(any_map(random), MapCollider{}, Transform{}, Reminder{});
    case 1: return world.spawn(at, any_collider(random), Reminder{});
    case 2: return world.spawn(at, Body{.type = BodyType::kinematic}, any_collider(random), Reminder{});
    case 3: return world.spawn(at, Body{}, Collider{Capsule{{10, 16}}}, Platformer{.move = 0.3f}, Reminder{});
    case 4: return world.spawn(at, grid::Walker{.cell = {random.between(0, 3), 0}, .step_ticks = 3}, Reminder{});
    default: return world.spawn(at, Body{}, any_collider(random), Reminder{});
    }
}

/// Gives `to` the component of `from`, or takes its own away if that has none.
template <class Component>
void copy(World& world, Entity from, Entity to) {
    if (const auto* component = world.try_get<const Component>(from)) return world.add(to, Component{*component});
    world.remove<Component>(to);
}

void edit(TileMap& map, Random& random) {
    const Vec2i cell{random.between(0, 9), random.between(2, 7)};
    switch (random.between(0, 5)) {
    case 0: return map.tint(cell, {9, 9, 9});
    case 1: map.solid_tiles = {static_cast<std::uint32_t>(random.between(1, 2))}; return;
    default: return map.set(cell, {static_cast<std::uint32_t>(random.between(0, 2))}, random.between(0, 1));
    }
}

/// Enough events in a row for their listeners to answer from an index.
void move_crowd(World& world) {
    for (int round = 0; round < 6; ++round) {
        world.each([&](Entity walker, const grid::Walker&) {
            const auto direction = static_cast<grid::Direction>(world.random().between(0, 3));
            world.send(grid::MoveRequested{direction}, {.to = walker});
        });
    }
}

void rearrange(World& world, Entity one, Entity other) {
    Random& random = world.random();
    const bool keeps_its_body = world.has<Platformer>(one);
    switch (random.between(0, 12)) {
    case 0: return copy<TileMap>(world, other, one);
    case 1: return copy<MapCollider>(world, other, one);
    case 2: copy<TileMap>(world, other, one); return copy<MapCollider>(world, other, one);
    case 3: return world.add(one, any_map(random));
    case 4: return world.add(one, MapCollider{.friction = random.chance(0.5f) ? 0.3f : 0});
    case 5: return world.add(one, Colliders{{any_collider(random)}});
    case 6: return world.remove<Colliders>(one);
    case 7: return keeps_its_body ? void() : copy<Collider>(world, other, one);
    case 8: return keeps_its_body ? void() : copy<Body>(world, other, one);
    case 9: return world.remove<Parent>(one);
    case 10:
        // With no circle of ancestors.
        return other < one ? world.add(one, Parent{other, {random.direction() * 9}}) : void();
    case 11: return world.move(one, random.chance(0.4f) ? world.game_wide() : world);
    default: return world.set_active(one, !world.active(one));
    }
}

/// Does one of the things that a game can do to its entities.
void meddle(World& world) {
    Random& random = world.random();
    std::vector<Entity>& cast = world.get<Cast>().list;
    std::erase_if(cast, [&](Entity entity) { return !world.alive(entity); });
    if (cast.size() < 14) return cast.push_back(spawn_any(world));
    const Entity one = random.pick(cast), other = random.pick(cast);
    Transform& at = world.get<Transform>(one);
    switch (random.between(0, 24)) {
    case 0: return world.destroy(one);
    case 1: return teleport(world, one, random.point_in(stage_area));
    case 2: at.position += random.direction() * random.uniform(0, 90); return;
    case 3: at.rotation = random.uniform(-0.3f, 0.3f); return;
    case 4: (random.chance(0.5f) ? at.scale.x : at.scale.y) *= -1; return;
    case 5: return void(tween(world, one, at.position, random.point_in(stage_area), {.seconds = 0.4f}));
    case 6: return sync_physics(world);
    case 7: world.get<Physics>().pixels_per_meter = random.chance(0.8f) ? 32 : 24; return;
    case 8: return move_crowd(world);
    case 9: world.clock().scale = random.chance(0.7f) ? 1 : random.uniform(0.5f, 2); return;
    case 10:
        world.get<Reminder>(one).ticket = world.send(Reminded{}, {.after = random.between(1, 40), .to = one});
        return;
    case 11: world.get<Reminder>(one).heard += world.cancel(world.get<Reminder>(one).ticket) ? 100 : 0; return;
    case 12:
    case 13:
    case 14: return world.each([&](TileMap& map) { edit(map, random); });
    default: return rearrange(world, one, other);
    }
}

Rulebook meddling_rules() {
    Rulebook book = Lab::rulebook({.gravity = {0, gravity}}, [](Rules& room) {
        room.state(grid::Board{.area = {0, 0, 4, 3}}).system(meddle).system(meddle, {.stage = Stage::late});
    });
    book.state<Cast>().state(grid::Board{.area = {0, 0, 4, 3}});
    book.on([](World&, const Reminded&, Reminder& reminder) { ++reminder.heard; });
    return book;
}

void advance(Simulation& sim) {
    if (sim.tick() % 50 == 40) sim.world().push(Overlay{});
    if (sim.tick() % 50 == 44) sim.world().pop();
    sim.step();
}

/// Fills the caches from a future that the unbroken run never has.
void stray(Simulation& sim, Random& random) {
    sim.world().random() = Random::seeded(static_cast<std::uint64_t>(random.between(0, 1'000'000)));
    for (int ticks = random.between(1, 8); ticks > 0; --ticks) {
        advance(sim);
        if (random.chance(0.3f)) sim.hash();
    }
}

TEST(Determinism, HoldsWhateverIsCopiedMovedOrTakenAwayAndWhateverCameBetween) {
    Assets assets{source_dir() / "tests/level/fixtures"};
    assets.collect_warnings(); // of components that are left without their companions
    const Rulebook book = meddling_rules();
    const TempDir folder;
    std::size_t begins = 0, terrains = 0;
    for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
        Random random = Random::seeded(seed);
        const auto fresh = [&](std::uint64_t its_seed) {
            Simulation sim{book, assets, {.seed = its_seed}};
            sim.start();
            return sim;
        };
        Simulation unbroken = fresh(seed), rolled_back = fresh(seed), reloaded = fresh(seed), other = fresh(99);
        const auto& began = unbroken.log<ContactBegan>();
        for (int tick = 0; tick < 200; ++tick) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(tick));
            if (random.chance(0.3f)) {
                const Snapshot snapshot = rolled_back.snapshot();
                stray(rolled_back, random);
                if (random.chance(0.3f)) std::swap(rolled_back, other);
                rolled_back.restore(snapshot);
            }
            if (random.chance(0.1f)) {
                reloaded.save(folder / "run.save");
                if (random.chance(0.5f)) reloaded = fresh(0);
                stray(reloaded, random);
                ASSERT_THAT(reloaded.load(folder / "run.save"), IsEmpty());
            }
            for (Simulation* run : {&unbroken, &rolled_back, &reloaded}) advance(*run);
            ASSERT_EQ(rolled_back.hash(), unbroken.hash());
            ASSERT_EQ(reloaded.hash(), unbroken.hash());
        }
        begins += began.size();
        terrains += unbroken.world().get<Solver>().saved().tile_colliders.size();
    }
    EXPECT_GT(begins, 100U);
    EXPECT_GT(terrains, 0U);
}

} // namespace reprise::test::lab::future
