#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <array>

namespace reprise {
class World;
}

namespace reprise::detail {

/// Two bodies that the solver holds against each other, as drawing needs to know them.
struct SolidContact {
    struct Side {
        Entity entity{};
        Vec2 face{};     ///< From its position to where its outline meets the other's.
        float reach = 0; ///< From its position to the farthest point of its outline.
        bool is_dynamic = false;
        bool is_static = false;
        bool rides = false; ///< It lies on the other, and moves more with that than with the scene.
    };

    std::array<Side, 2> sides{};
    Vec2 normal{};     ///< From the first to the second.
    float max_gap = 0; ///< Outlines that are farther apart than this, or deeper in each other, are not at rest.
};

/// Visits the solid contacts of a scene, as the solver's last step left them.
void each_solid_contact(const World& world, FunctionRef<void(const SolidContact&)> visit);

} // namespace reprise::detail
