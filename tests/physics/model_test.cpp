// Random operations on bodies, held against school mechanics and geometry.
#include "physics/turmoil.hpp"
#include "support/twins.hpp"

#include <set>

namespace reprise::test::lab::model {

constexpr float dt = 1 / 60.0f;
constexpr float margin = 1; ///< Nearer than this to touching, in pixels, either answer is right.
constexpr Rect arena{-60, -60, 120, 120};

using Contacts = std::set<std::pair<Entity, Entity>>;

/// What each entity has been told that it touches.
struct Told {
    Contacts contacts{};
};

void add_listeners(Rules& room) {
    room.state<Told>()
        .on([](World& world, const ContactBegan& it) {
            EXPECT_TRUE(world.get<Told>().contacts.emplace(it.self, it.other).second) << "it began twice";
            EXPECT_NEAR(length(it.normal), 1, 1e-3f);
        })
        .on([](World& world, const ContactEnded& it) {
            EXPECT_EQ(world.get<Told>().contacts.erase({it.self, it.other}), 1U) << "it never began";
        });
}

/// An upright box or a circle, as a box of `half` sides with a rim of `radius`.
struct Figure {
    Vec2 center{}, half{};
    float radius = 0;
};

/// Negative where they overlap.
float gap_between(const Figure& a, const Figure& b) {
    const Vec2 apart = Vec2{std::abs(a.center.x - b.center.x), std::abs(a.center.y - b.center.y)} - a.half - b.half;
    const float outside = length({std::max(apart.x, 0.0f), std::max(apart.y, 0.0f)});
    return outside + std::min(std::max(apart.x, apart.y), 0.0f) - a.radius - b.radius;
}

/// A body that nothing can push: a sensor, or a solid that is not dynamic.
struct Ghost {
    Entity entity{};
    Vec2 position{};
    Body body{};
    Collider collider{};
    bool active = true;
    float moved = 0; ///< on this tick

    Figure figure() const {
        if (const Box* box = std::get_if<Box>(&collider.shape)) return {position, box->size / 2};
        return {position, {}, std::get<Circle>(collider.shape).radius};
    }
    bool senses(const Ghost& other) const {
        return active && other.active && (collider.sensor || other.collider.sensor) &&
               (collider.layers & other.collider.mask) != 0 && (other.collider.layers & collider.mask) != 0;
    }
    void step(Vec2 pull) {
        if (!active || body.type == BodyType::fixed) return;
        if (body.type == BodyType::dynamic) {
            body.velocity += (pull * body.gravity_scale + body.force / body.mass) * dt;
            body.velocity /= 1 + body.damping * dt;
        }
        position += body.velocity * dt;
        moved += length(body.velocity) * dt;
    }
};

class GhostTrial {
public:
    explicit GhostTrial(std::uint64_t seed)
        : random_(Random::seeded(seed)), twins_(Lab::rulebook(weightless, add_listeners), seed) {}

    /// Returns how many contacts it has checked.
    int run(int ticks) {
        for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
            SCOPED_TRACE("tick " + std::to_string(tick));
            for (int count = random_.between(0, 3); count > 0; --count) meddle();
            if (random_.chance(0.05f)) twins_.hand_on();
            twins_.step();
            for (Ghost& ghost : ghosts_) follow(ghost);
            expect_contacts();
            expect_areas();
            expect_ray();
            EXPECT_TRUE(twins_.equal());
            for (Ghost& ghost : ghosts_) ghost.moved = 0;
        }
        return contacts_;
    }

private:
    void in_both(const std::function<void(World&)>& change) {
        twins_.both([&](Simulation& sim) { change(sim.world()); });
    }

    Layers any_layers() { return random_.chance(0.7f) ? all_layers : collision_layer(random_.between(29, 31)); }

    void shape(Ghost& ghost) {
        const Vec2 size{random_.uniform(4, 40), random_.uniform(4, 40)};
        ghost.body.type = static_cast<BodyType>(random_.between(0, 2));
        ghost.collider = {.shape = random_.chance(0.5f) ? Shape{Box{size}} : Shape{Circle{size.x / 2}},
                          .sensor = ghost.body.type == BodyType::dynamic || random_.chance(0.3f),
                          .layers = any_layers(),
                          .mask = any_layers()};
    }

    void spawn() {
        Ghost& ghost = ghosts_.emplace_back(Ghost{.position = random_.point_in(arena)});
        shape(ghost);
        in_both(
            [&](World& world) { ghost.entity = world.spawn(Transform{ghost.position}, ghost.body, ghost.collider); });
    }

    void meddle() {
        if (ghosts_.size() < 12) return spawn();
        const std::size_t place = random_.index(ghosts_.size());
        Ghost& ghost = ghosts_[place];
        const Vec2 push = random_.direction() * random_.uniform(0, 200), there = random_.point_in(arena);
        switch (random_.between(0, 11)) {
        case 0:
            in_both([&](World& world) { world.destroy(ghost.entity); });
            ghosts_.erase(ghosts_.begin() + static_cast<std::ptrdiff_t>(place));
            return;
        case 1: ghost.active = !ghost.active; break;
        case 2: shape(ghost); break;
        case 3: ghost.body.velocity = push; break;
        case 4: ghost.body.apply_impulse(push); break;
        case 5: ghost.body.apply_force(push * 20); break;
        case 6: ghost.body.mass = random_.uniform(0.5f, 5); break;
        case 7: ghost.body.damping = random_.uniform(0, 5); break;
        case 8: pull_ = random_.chance(0.5f) ? push : Vec2{}; break;
        case 9: return in_both([](World& world) { sync_physics(world); });
        case 10: ghost.body.gravity_scale = random_.uniform(-1, 2); break;
        default:
            ghost.moved += distance(std::exchange(ghost.position, there), there);
            ghost.body.teleported = random_.chance(0.5f);
        }
        in_both([&](World& world) {
            world.get<Physics>().gravity = pull_;
            world.get<Transform>(ghost.entity).position = ghost.position;
            world.get<Body>(ghost.entity) = ghost.body;
            world.get<Collider>(ghost.entity) = ghost.collider;
            world.set_active(ghost.entity, ghost.active);
        });
    }

    /// Checks one step, and then takes over the solver's rounding.
    void follow(Ghost& ghost) {
        constexpr float asleep_below = 0.33f;
        ghost.step(pull_);
        const Vec2 position = twins_.world().get<Transform>(ghost.entity).position;
        const Body& body = twins_.world().get<Body>(ghost.entity);
        EXPECT_THAT(position, is_near(ghost.position, 0.01f));
        EXPECT_THAT(body.velocity, is_near(ghost.body.velocity, body.asleep ? asleep_below : 0.01f));
        EXPECT_THAT(body.force, is_near(ghost.active ? Vec2{} : ghost.body.force, 0));
        ghost.position = position;
        ghost.body = body;
        if (ghost.active) return;
        // The inactive hear nothing, so they start afresh.
        in_both([&](World& world) {
            std::erase_if(world.get<Told>().contacts, [&](const auto& it) { return it.first == ghost.entity; });
        });
    }

    void expect_contacts() {
        const World& world = twins_.world();
        const Contacts& told = world.get<Told>().contacts;
        for (const auto& [self, other] : told) EXPECT_TRUE(!world.alive(self) || world.active(other));
        for (const Ghost& a : ghosts_) {
            for (const Ghost& b : ghosts_) {
                const float gap = &a != &b && a.senses(b) ? gap_between(a.figure(), b.figure()) : 1e9f;
                if (std::abs(gap) > margin) {
                    EXPECT_EQ(touching(world, a.entity, b.entity), gap < 0) << gap;
                }
                // What crossed a sensor within the tick ends on the next.
                if (gap > -margin && gap < margin + a.moved + b.moved) continue;
                EXPECT_EQ(told.contains({a.entity, b.entity}), gap < 0) << gap;
                contacts_ += gap < 0 ? 1 : 0;
            }
        }
    }

    QueryFilter any_filter() { return {.mask = any_layers(), .sensors = random_.chance(0.7f)}; }

    void expect_found(const std::multiset<Entity>& found, const QueryFilter& filter,
                      const std::function<float(const Figure&)>& gap_to) {
        for (const Ghost& ghost : ghosts_) {
            const bool seen = ghost.active && (filter.sensors || !ghost.collider.sensor) &&
                              (ghost.collider.layers & filter.mask) != 0;
            const float gap = seen ? gap_to(ghost.figure()) : 1e9f;
            if (std::abs(gap) > margin) {
                EXPECT_EQ(found.count(ghost.entity), gap < 0 ? 1U : 0U) << gap;
            }
        }
    }

    void expect_areas() {
        const QueryFilter filter = any_filter();
        const Figure box{random_.point_in(arena), random_.point_in({0.1f, 0.1f, 30, 30})};
        const Figure disc{random_.point_in(arena), {}, std::max(random_.uniform(-10, 30), 0.0f)};
        std::multiset<Entity> in_box, in_disc;
        each_in_rect(
            twins_.world(), Rect::around(box.center, box.half * 2), [&](Entity it) { in_box.insert(it); }, filter);
        each_in_circle(twins_.world(), disc.center, disc.radius, [&](Entity it) { in_disc.insert(it); }, filter);
        expect_found(in_box, filter, [&](const Figure& it) { return gap_between(box, it); });
        expect_found(in_disc, filter, [&](const Figure& it) { return gap_between(disc, it); });
    }

    void expect_ray() {
        const QueryFilter filter = any_filter();
        const Vec2 from = random_.point_in(arena), to = random_.point_in(arena);
        std::multiset<Entity> hit;
        std::vector<float> distances;
        const auto note = [&](const RayHit& it) {
            hit.insert(it.entity);
            distances.push_back(it.distance);
            EXPECT_NEAR(gap_between({it.point}, std::ranges::find(ghosts_, it.entity, &Ghost::entity)->figure()), 0,
                        0.1f);
        };
        each_ray_hit(twins_.world(), from, to, note, filter);
        expect_found(hit, filter, [&](const Figure& it) {
            float gap = gap_between({from}, it);
            if (gap < margin) return std::abs(gap); // a ray does not hit what it starts in
            for (int i = 1; i <= 100; ++i) gap = std::min(gap, gap_between({lerp(from, to, i / 100.0f)}, it));
            return gap;
        });
        EXPECT_TRUE(std::ranges::is_sorted(distances));
        const std::optional<RayHit> first = cast_ray(twins_.world(), from, to, filter);
        EXPECT_NEAR(first ? first->distance : -1, distances.empty() ? -1 : distances[0], 0.01f);
    }

    Random random_;
    Twins twins_;
    std::vector<Ghost> ghosts_;
    Vec2 pull_;
    int contacts_ = 0;
};

TEST(PhysicsModel, FreeBodiesMoveSenseAndAreFoundAsGeometrySaysThroughSaves) {
    for (std::uint64_t seed = 0; seed < seeds(3) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        EXPECT_GT(GhostTrial{seed}.run(200), 50);
    }
}

struct Hits {
    int count = 0;
};

Vec2 momentum_of(const World& world) {
    Vec2 sum;
    world.each([&](const Body& body) { sum += body.velocity * body.mass; });
    return sum;
}

/// Draws the toys together, so that they keep meeting, and meddles with one of them.
void jostle(World& world) {
    Random& random = world.random();
    std::vector<Entity>& toys = world.get<Toys>().list;
    if (toys.size() < 12) add_toy(world, arena);
    const Entity toy = random.pick(toys), other = random.pick(toys);
    Body& body = world.get<Body>(toy);
    body.apply_impulse(world.get<Transform>(toy).position * -2 - body.velocity / 2, {1, 0});
    switch (random.between(0, 20)) {
    case 0: std::erase(toys, toy); return world.destroy(toy);
    case 1: return world.set_active(toy, !world.active(toy));
    case 2: return teleport(world, toy, random.point_in(arena));
    case 3: return world.add(toy, any_collider(random));
    case 4: body.mass = random.uniform(0.5f, 4); return;
    case 5: return world.remove<Joint>(toy);
    case 6:
    case 7:
        // With no circle of joints, none fights another.
        if (other < toy) world.add(toy, any_joint(random, other));
        return;
    default: return;
    }
}

TEST(PhysicsModel, HitsAndJointsKeepMomentumThroughSaves) {
    const auto add_toys = [](Rules& room) {
        room.state<Toys>().on(
            [](World& world, const ContactBegan& hit) { world.get<Hits>().count += hit.impulse > 0 ? 1 : 0; });
        room.state<Hits>();
    };
    for (std::uint64_t seed = 0; seed < seeds(3) && !HasFailure(); ++seed) {
        Random random = Random::seeded(seed);
        // Stopping at the time of impact, and falling asleep, are not meant to keep momentum.
        Twins twins{Lab::rulebook({.substeps = random.between(1, 3), .continuous = false}, add_toys), seed};
        for (int tick = 0; tick < 200 && !HasFailure(); ++tick) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(tick));
            twins.both([](Simulation& sim) {
                jostle(sim.world());
                sim.world().each([](Body& body) { body.can_sleep = false; });
            });
            const Vec2 before = momentum_of(twins.world());
            if (random.chance(0.05f)) twins.hand_on();
            twins.step();
            EXPECT_THAT(momentum_of(twins.world()), is_near(before, 0.1f));
            EXPECT_TRUE(twins.equal());
        }
        EXPECT_GT(twins.world().get<Hits>().count, 10);
    }
}

TEST(PhysicsModel, TurmoilIsTheSameThroughSaves) {
    for (std::uint64_t seed = 0; seed < seeds(2) && !HasFailure(); ++seed) {
        Random random = Random::seeded(seed);
        Twins twins{Lab::rulebook({.gravity = {0, gravity}}, add_turmoil), seed};
        for (int tick = 0; tick < 200 && !HasFailure(); ++tick) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(tick));
            if (random.chance(0.05f)) twins.hand_on();
            twins.step();
        }
        EXPECT_TRUE(twins.equal()) << "seed " << seed;
    }
}

} // namespace reprise::test::lab::model
