#pragma once

#include "support/files.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/contact.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/physics/platformer.hpp>
#include <reprise/physics/queries.hpp>
#include <reprise/sim/simulation.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace reprise::test::lab {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Room {};
struct Overlay {};

inline constexpr float gravity = 900;
inline constexpr Physics weightless{};
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
/// The solver leaves up to this gap, in pixels, between things that touch.
inline constexpr float skin = 0.7f;

MATCHER_P2(is_near, wanted, tolerance, "") {
    *result_listener << "is (" << arg.x << ", " << arg.y << ")";
    return distance(arg, wanted) <= tolerance;
}

/// A running scene with no rules but the engine's, unless `add_rules` gives it some.
struct Lab {
    explicit Lab(
        const Physics& settings = {.gravity = {0, gravity}}, void (*add_rules)(Rules&) = [](Rules&) {})
        : sim(rulebook(settings, add_rules)) {
        sim.start();
    }

    static Rulebook rulebook(const Physics& settings, void (*add_rules)(Rules&)) {
        Rulebook book;
        add_rules(book.first_scene<Room>().scene<Room>().state(settings));
        book.scene<Overlay>();
        return book;
    }

    World& world() { return sim.world(); }
    Vec2& position(Entity entity) { return world().get<Transform>(entity).position; }
    float& rotation(Entity entity) { return world().get<Transform>(entity).rotation; }
    Body& body(Entity entity) { return world().get<Body>(entity); }

    Entity wall(Vec2 at, Collider collider) { return world().spawn(Transform{at}, std::move(collider)); }
    /// Its top is at y = 0.
    Entity floor() { return wall({0, 16}, {Box{{4000, 32}}}); }
    Entity thing(Vec2 at, Collider collider = {}, Body body = {}) {
        return world().spawn(Transform{at}, body, std::move(collider));
    }

    template <class Event>
    static std::vector<Event> heard_by(Entity entity, const std::vector<Logged<Event>>& log) {
        std::vector<Event> events;
        for (const Logged<Event>& logged : log) {
            if (logged.to == entity) events.push_back(logged.event);
        }
        return events;
    }
    std::vector<ContactBegan> begins(Entity entity) const { return heard_by(entity, began); }
    std::vector<ContactEnded> ends(Entity entity) const { return heard_by(entity, ended); }

    /// The error of the next tick.
    std::string refusal() {
        return error_of([&] { sim.step(); });
    }

    Simulation sim;
    const std::vector<Logged<ContactBegan>>& began = sim.log<ContactBegan>();
    const std::vector<Logged<ContactEnded>>& ended = sim.log<ContactEnded>();
};

/// The corners of a regular polygon.
inline std::vector<Vec2> ring_of(int corners, float radius) {
    std::vector<Vec2> points(corners);
    for (int i = 0; i < corners; ++i) points[i] = from_angle(2 * pi * i / corners) * radius;
    return points;
}

/// Open at the top, 64 wide and 48 high, with walls 8 thick and its bottom at y = 0.
inline Polygon cup() {
    return {{{-32, -48}, {-24, -48}, {-24, -8}, {24, -8}, {24, -48}, {32, -48}, {32, 0}, {-32, 0}}};
}

} // namespace reprise::test::lab
