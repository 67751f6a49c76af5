#pragma once

#include "physics/workings.hpp"

#include <box2d/box2d.h>

#include <span>

// What Box2D 2.4.1 keeps private. Each `restore` throws an `Error` on data that could not have come from a `save`,
// and then leaves a world that is good only for destroying.
namespace reprise::physics {

/// `inertia` is about `center`; with 0, nothing turns the body.
void set_mass(b2Body& body, float mass, b2Vec2 center, float inertia);
float inverse_inertia(b2Body& body);
/// Whether the last step worked on this joint. If not, its reaction force is not to be read.
bool was_solved(b2Joint& joint);

/// Box2D starts a longer step from the last one's impulses, scaled up as if they were steady forces, so a blow in slow
/// motion would come back many times over. This keeps them from growing.
void expect_step(b2World& world, float seconds);

SavedMotion save_motion(b2Body& body);
void restore_motion(b2Body& body, const SavedMotion& saved);

std::array<float, 5> save_impulses(b2Joint& joint);
void restore_impulses(b2Joint& joint, const std::array<float, 5>& saved);

void save_tree(b2World& world, SavedTree& saved);
/// Enables the bodies, which must have been made disabled.
void restore_tree(b2World& world, const SavedTree& saved);

void save_contacts(b2World& world, std::vector<SavedContact>& saved);
/// Makes the contacts. The tree must be there, and no joint yet.
void restore_pairs(b2World& world, std::span<const SavedContact> saved);
/// Fills them in, once making joints can no longer disturb them.
void restore_contacts(b2World& world, std::span<const SavedContact> saved);

SavedStepping save_stepping(b2World& world);
void restore_stepping(b2World& world, const SavedStepping& saved);

} // namespace reprise::physics
