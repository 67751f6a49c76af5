#pragma once

#include <reprise/components/transform.hpp>
#include <reprise/world/entity.hpp>

namespace reprise {

/// Makes an entity move, turn and scale with another, and die with it:
///
///     world.spawn(rp::Parent{hero, {.position = {8, 0}}}, rp::Transform{}, rp::Sprite{assets::sword});
///
/// The engine writes the child's `Transform`, which is in the world like any other; change `local` to move it. Remove
/// this component to set the child free where it stands. The solid colliders of one family pass through each other.
struct Parent {
    /// A longer line of ancestors, or a circle of them, is an `Error`.
    static constexpr int max_depth = 256;

    Entity entity{};
    Transform local{};
};

} // namespace reprise
