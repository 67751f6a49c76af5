#include <reprise/sprite/parent.hpp>

#include <reprise/components/teleported.hpp>
#include <reprise/world/rules.hpp>

#include "core/fail.hpp"
#include "sprite/rules.hpp"

namespace reprise {
namespace {

/// Where a child belongs, worked out from its first ancestor so that the order of children does not matter. Nothing if
/// an ancestor is dead.
std::optional<Transform> place_under(const World& world, const Parent& parent, int depth) {
    if (depth > Parent::max_depth)
        fail("entity {} is its own ancestor, or has more than {} of them", parent.entity.index, Parent::max_depth);
    if (!parent.entity) return parent.local;
    if (!world.alive(parent.entity)) return {};
    const Parent* grandparent = world.try_get<Parent>(parent.entity);
    const std::optional<Transform> base =
        grandparent ? place_under(world, *grandparent, depth + 1) : world.get<Transform>(parent.entity);
    return base ? std::optional(combined(*base, parent.local)) : std::nullopt;
}

void place_children(World& world) {
    world.each([&](Entity child, const Parent& parent, Transform* transform) {
        const std::optional<Transform> place = place_under(world, parent, 1);
        if (!place)
            world.destroy(child);
        else if (transform)
            *transform = *place;
        else
            world.add(child, *place);
    });
}

void teleport_children(World& world, const Teleported&, Entity jumper) {
    world.each([&](Entity child, const Parent& parent) {
        if (parent.entity == jumper) world.send(Teleported{}, {.to = child});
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
    // Physics, cameras and drawing must each find children in their places, whatever moved the parent before them.
    rules.system(&place_children, {.priority = 1, .stage = Stage::physics});
    rules.system(&place_children, {.stage = Stage::late});
    rules.system(&place_children, {.priority = 1, .stage = Stage::settle});
    rules.on_enter(&place_children).on(&teleport_children);
}

} // namespace reprise
