#pragma once

#include "physics/solver_state.hpp"

#include <reprise/core/function_ref.hpp>

#include <box2d/box2d.h>

#include <span>

// What Box2D 2.4.1 keeps private. Each `restore` throws an `Error` on data that could not have come from a `save`,
// and then leaves a world that is good only for destroying.
namespace reprise::physics {

/// `inertia` is about `center`; with 0, nothing turns the body.
void set_mass(b2Body& body, float mass, b2Vec2 center, float inertia);
/// Makes a static body kinematic, or a kinematic one static and still. Unlike `b2Body::SetType`, it keeps the contacts.
void set_type_in_place(b2Body& body, b2BodyType type);

SavedMotion save_motion(b2Body& body);
void restore_motion(b2Body& body, const SavedMotion& saved);

std::array<float, 5> save_impulses(b2Joint& joint);
void restore_impulses(b2Joint& joint, const std::array<float, 5>& saved);

void save_tree(b2World& world, SavedTree& saved);
/// The world's fixtures must have no proxies. Only release 0.1's tree has sensors, and `unlist_sensors` takes them out.
void restore_tree(b2World& world, const SavedTree& saved, bool with_sensors);
void unlist_sensors(b2World& world);
/// The piece at a leaf of the tree.
b2FixtureProxy& proxy_at(b2World& world, std::int32_t node);

/// Destroys the contacts and joints without callbacks, and forgets the proxies. A `restore_tree` must follow.
void empty_for_restore(b2World& world);
/// Moves a body to the head of Box2D's list, whose order decides that of the islands.
void make_newest(b2World& world, b2Body& body);

/// Calls `save_edge` for each contact whose first fixture is an `EdgeFixture`.
void save_contacts(b2World& world, SolverStateWriter& writer, FunctionRef<void(b2Fixture&)> save_edge);
/// Fills in the world's contacts, once making joints can no longer disturb them.
void restore_contacts(b2World& world, std::span<const SavedContact> saved, std::span<const SavedManifold> manifolds);

SavedStepping save_stepping(b2World& world);
void restore_stepping(b2World& world, const SavedStepping& saved);

} // namespace reprise::physics
