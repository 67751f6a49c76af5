#include <reprise/sprite/parent.hpp>

#include "core/internal.hpp"
#include "sprite/rules.hpp"
#include "world/internal.hpp"

#include <optional>

namespace reprise {
namespace {

struct WorldTransform {
    /// Nothing if an ancestor is dead.
    std::optional<Transform> transform{};
    int ancestors = 1;
};

/// The places that one pass has found for entities with a grandparent, by their index.
using WorldTransforms = detail::LookupTable<WorldTransform>;

WorldTransform place_under(const std::optional<Transform>& base, const Parent& parent, int ancestors) {
    return {base ? std::optional(combined(*base, parent.local)) : std::nullopt, ancestors};
}

/// Where a child belongs, worked out from its first ancestor so that the order of children does not matter.
WorldTransform place_of(const World& world, WorldTransforms& known, Entity child, const Parent& parent, int depth) {
    if (depth > Parent::max_depth)
        fail("entity {} is its own ancestor, or has more than {} of them", parent.entity.index, Parent::max_depth);
    if (!parent.entity) return {parent.local};
    const Parent* grandparent = world.try_get<Parent>(parent.entity);
    if (!grandparent) {
        return world.alive(parent.entity) ? place_under(world.get<Transform>(parent.entity), parent, 1)
                                          : WorldTransform{};
    }
    // A chain of ancestors that is too long bypasses the cache, so that it fails above.
    const WorldTransform* found = known.find(child.index);
    if (found && depth - 1 + found->ancestors <= Parent::max_depth) return *found;

    const WorldTransform base = place_of(world, known, parent.entity, *grandparent, depth + 1);
    const WorldTransform place = place_under(base.transform, parent, base.ancestors + 1);
    known.set(child.index, place);
    return place;
}

void place_children(World& world) {
    WorldTransforms& known = detail::scratch<WorldTransforms>(world);
    known.clear();
    world.each([&](Entity child, const Parent& parent, const Transform* transform) {
        const auto [place, ancestors] = place_of(world, known, child, parent, 1);
        if (!place)
            world.destroy(child);
        else if (!transform)
            world.add(child, *place);
        else if (!detail::same_bits(*transform, *place))
            world.get<Transform>(child) = *place;
    });
}

} // namespace

Transform combined(const Transform& parent, const Transform& local) {
    const Vec2 reach = local.position * parent.scale;
    const bool mirrored = (parent.scale.x < 0) != (parent.scale.y < 0);
    return {parent.position + (parent.rotation == 0 ? reach : rotated(reach, parent.rotation)),
            parent.rotation + (mirrored ? -local.rotation : local.rotation), parent.scale * local.scale};
}

void detail::add_parent_rules(Rules& rules) {
    using PlaceChildren = RunIfAny<place_children, Parent>;
    // Physics, cameras and drawing must each find children in their places, whatever moved the parent before them.
    rules.system(PlaceChildren{}, {.priority = 1, .stage = Stage::physics});
    rules.system(PlaceChildren{}, {.stage = Stage::late});
    rules.system(PlaceChildren{}, {.priority = 1, .stage = Stage::settle});
    rules.on_enter(&place_children);
}

} // namespace reprise
