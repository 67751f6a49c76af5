#pragma once

#include <reprise/components/transform.hpp>
#include <reprise/world/entity.hpp>

namespace reprise {

/// Attaches an entity to a parent, so that it moves, rotates, scales and is destroyed with it:
///
///     world.spawn(rp::Parent{hero, {.position = {8, 0}}}, rp::Transform{}, rp::Sprite{assets::sword});
///
/// The engine writes the child's `Transform`, which is in world space like any other; change `local` to move it. Remove
/// this component to detach the child in place. Solid colliders in one hierarchy do not collide with each other.
struct Parent {
    /// A deeper hierarchy, or a cycle, is an `Error`.
    static constexpr int max_depth = 256;

    Entity entity{};
    Transform local{}; ///< Relative to the parent.
};

} // namespace reprise
