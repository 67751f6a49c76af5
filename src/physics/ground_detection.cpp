#include "physics/ground_detection.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

PlacedShape lowered(PlacedShape piece, float by) {
    piece.transform.p.y += by;
    return piece;
}

/// The gap that the solver keeps between two pieces at rest.
float resting_gap(const PlacedShape& a, const PlacedShape& b) {
    return skin_of(*a.shape) + skin_of(*b.shape) - b2_linearSlop / 2;
}

/// Where `piece`, which overlaps `ground` once it is `shift` lower, would come to rest on it.
std::optional<GroundHit> ground_hit(const PlacedShape& piece, const PlacedShape& ground, float shift, float min_up) {
    const std::optional<Collision> deep = overlap(ground, lowered(piece, shift));
    if (!deep || -deep->normal.y < min_up) return std::nullopt;
    const float touch = shift - deep->depth / -deep->normal.y;
    GroundHit hit{nullptr, deep->point, deep->normal, touch - resting_gap(piece, ground) / -deep->normal.y};
    // A round foot sunk into a corner has another normal than one that rests on it.
    const std::optional<Collision> light = overlap(ground, lowered(piece, touch), -b2_maxFloat);
    if (light && light->normal.y < hit.normal.y) hit.normal = light->normal;
    return hit;
}

bool can_support(const PhysicsSpace& space, b2Fixture& foot, b2Fixture& ground) {
    return !ground.IsSensor() && space.record_of(ground).root_or_self() != space.record_of(foot).root_or_self() &&
           layers_match(space.collider_of(foot), space.collider_of(ground));
}

/// Whether a foot that is `depth` into the ground is on its way through a one-way collider, up or down.
bool passes_through(const PhysicsSpace& space, b2Fixture& foot, b2Fixture& ground, b2Vec2 normal, float depth) {
    if ((bits_of(ground) & one_way_bit) == 0) return false;
    if (space.record_of(foot).body.drop || !faces_up(space, ground, normal)) return true;
    return depth > (space.tracker.contains(pair_of(space, foot, ground)) ? standing_depth : landing_depth);
}

using NearVisitor =
    FunctionRef<void(b2Fixture& own, const PlacedShape& piece, b2Fixture& other, const PlacedShape& near)>;

/// Visits each pair of a solid piece of the body, moved by `offset`, and one that could stop it `shift` lower.
void each_obstacle(const PhysicsSpace& space, const BodyRecord& record, b2Vec2 offset, float shift, NearVisitor visit) {
    for (b2Fixture* own = record.box2d_body->GetFixtureList(); own; own = own->GetNext()) {
        if (own->IsSensor()) continue;
        PlacedShape piece = placed_shape(*own, 0);
        piece.transform.p += offset;
        space.each_solid_near(lowered(piece, shift).bounds(), [&](b2Fixture& other, int side) {
            if (can_support(space, *own, other)) visit(*own, piece, other, placed_shape(other, side));
        });
    }
}

std::optional<GroundHit> find_ground_from(const PhysicsSpace& space, const BodyRecord& record, b2Vec2 offset,
                                          float reach, float min_up) {
    // In short increments, or a small shape would pass right through a chain.
    constexpr float interval = 0.05f, max_samples = 64;
    const int samples = static_cast<int>(std::min(max_samples, reach / interval + 1));
    std::optional<GroundHit> nearest;
    for (int i = 1; i <= samples && !nearest; ++i) {
        const float shift = static_cast<float>(i) * interval;
        const auto consider = [&](b2Fixture& foot, const PlacedShape& piece, b2Fixture& ground,
                                  const PlacedShape& near) {
            const std::optional<GroundHit> found = ground_hit(piece, near, shift, min_up);
            if (!found || (nearest && nearest->drop <= found->drop)) return;
            // A capsule that runs off a ledge must not be pulled down to hang there by its middle.
            const float below = depth_below(space, foot, ground, found->point - offset, found->normal);
            if (below > landing_depth || passes_through(space, foot, ground, found->normal, below - found->drop))
                return;
            nearest = found;
            nearest->ground = &space.record_of(ground);
        };
        each_obstacle(space, record, offset, shift, consider);
    }
    return nearest;
}

} // namespace

std::optional<GroundHit> find_ground(const PhysicsSpace& space, const BodyRecord& record, float reach, float min_up) {
    std::optional<GroundHit> hit = find_ground_from(space, record, b2Vec2_zero, reach, min_up);
    // A box can rest on a ledge by so little that, moved down, it seems to meet the ledge's side.
    each_contact(record, [&](b2Fixture&, b2Fixture& other, const Collision& collision) {
        if (hit || collision.normal.y < min_up || collision.depth < 0) return;
        hit = {&space.record_of(other), collision.point, -collision.normal};
    });
    return hit;
}

std::optional<b2Vec2> step_up(const PhysicsSpace& space, const BodyRecord& record, int side, float height,
                              float min_up) {
    constexpr float toehold = 0.07f;
    const b2Vec2 offset{static_cast<float>(side) * toehold, -height};
    bool blocked = false;
    each_obstacle(space, record, offset, 0,
                  [&](b2Fixture&, const PlacedShape& piece, b2Fixture& other, const PlacedShape& near) {
                      blocked |= (bits_of(other) & one_way_bit) == 0 && overlap(piece, near);
                  });
    const auto hit = blocked ? std::nullopt : find_ground_from(space, record, offset, height, min_up);
    if (!hit || height - hit->drop < b2_linearSlop) return std::nullopt;
    return offset + b2Vec2{0, hit->drop};
}

void each_wall(const BodyRecord& record, float min_up, FunctionRef<void(const b2Body&, int)> visit) {
    each_contact(record, [&](b2Fixture&, b2Fixture& other, const Collision& collision) {
        if (std::abs(collision.normal.y) < min_up) visit(*other.GetBody(), collision.normal.x > 0 ? 1 : -1);
    });
}

} // namespace reprise::physics
