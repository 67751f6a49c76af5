#include "physics/footing.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

Placed lowered(Placed piece, float by) {
    piece.transform.p.y += by;
    return piece;
}

/// The gap that the solver keeps between two pieces at rest.
float resting_gap(const Placed& a, const Placed& b) {
    return skin_of(*a.shape) + skin_of(*b.shape) - b2_linearSlop / 2;
}

/// Where `piece`, which overlaps `ground` once it is `shift` lower, would come to rest on it.
std::optional<Footing> footing_on(const Placed& piece, const Placed& ground, float shift, float least_upness) {
    const std::optional<Meeting> deep = overlap(ground, lowered(piece, shift));
    if (!deep || -deep->normal.y < least_upness) return std::nullopt;
    const float touch = shift - deep->depth / -deep->normal.y;
    Footing footing{nullptr, deep->point, deep->normal, touch - resting_gap(piece, ground) / -deep->normal.y};
    // A round foot sunk into a corner has another normal than one that rests on it.
    const std::optional<Meeting> light = overlap(ground, lowered(piece, touch), -b2_maxFloat);
    if (light && light->normal.y < footing.normal.y) footing.normal = light->normal;
    return footing;
}

bool can_bear(const Mirror& mirror, b2Fixture& foot, b2Fixture& ground) {
    return !ground.IsSensor() && mirror.record_of(ground).family() != mirror.record_of(foot).family() &&
           layers_meet(mirror.collider_of(foot), mirror.collider_of(ground));
}

/// Whether a foot that is `depth` into the ground is on its way through a one-way collider, up or down.
bool passes_through(const Mirror& mirror, b2Fixture& foot, b2Fixture& ground, b2Vec2 normal, float depth) {
    if ((bits_of(ground) & one_way_bit) == 0) return false;
    if (mirror.record_of(foot).body.drop || !faces_up(mirror, ground, normal)) return true;
    return depth > (mirror.ledger.knows(pair_of(mirror, foot, ground)) ? laden_depth : landing_depth);
}

using NearVisitor = FunctionRef<void(b2Fixture& own, const Placed& piece, b2Fixture& other, const Placed& near)>;

/// Visits each pair of a solid piece of the body, moved by `offset`, and one that could stop it `shift` lower.
void each_obstacle(const Mirror& mirror, const BodyRecord& record, b2Vec2 offset, float shift, NearVisitor visit) {
    for (b2Fixture* own = record.solid->GetFixtureList(); own; own = own->GetNext()) {
        if (own->IsSensor()) continue;
        Placed piece = placed_of(*own, 0);
        piece.transform.p += offset;
        mirror.each_solid_near(lowered(piece, shift).bounds(), [&](b2Fixture& other, int side) {
            if (can_bear(mirror, *own, other)) visit(*own, piece, other, placed_of(other, side));
        });
    }
}

std::optional<Footing> footing_from(const Mirror& mirror, const BodyRecord& record, b2Vec2 offset, float reach,
                                    float least_upness) {
    // In short strides, or a small foot would pass right through a chain.
    constexpr float stride = 0.05f, most_strides = 64;
    const int strides = static_cast<int>(std::min(reach / stride + 1, most_strides));
    std::optional<Footing> nearest;
    for (int i = 1; i <= strides && !nearest; ++i) {
        const float shift = static_cast<float>(i) * stride;
        const auto consider = [&](b2Fixture& foot, const Placed& piece, b2Fixture& ground, const Placed& near) {
            const std::optional<Footing> found = footing_on(piece, near, shift, least_upness);
            if (!found || (nearest && nearest->drop <= found->drop)) return;
            // A capsule that runs off a ledge must not be pulled down to hang there by its middle.
            const float below = depth_below(mirror, foot, ground, found->point - offset, found->normal);
            if (below > landing_depth || passes_through(mirror, foot, ground, found->normal, below - found->drop))
                return;
            nearest = found;
            nearest->ground = &mirror.record_of(ground);
        };
        each_obstacle(mirror, record, offset, shift, consider);
    }
    return nearest;
}

} // namespace

std::optional<Footing> footing_below(const Mirror& mirror, const BodyRecord& record, float reach, float least_upness) {
    std::optional<Footing> footing = footing_from(mirror, record, b2Vec2_zero, reach, least_upness);
    // A box can rest on a ledge by so little that, moved down, it seems to meet the ledge's side.
    each_contact(record, [&](b2Fixture&, b2Fixture& other, const Meeting& meeting) {
        if (footing || meeting.normal.y < least_upness || meeting.depth < 0) return;
        footing = {&mirror.record_of(other), meeting.point, -meeting.normal};
    });
    return footing;
}

std::optional<b2Vec2> step_up(const Mirror& mirror, const BodyRecord& record, int side, float height,
                              float least_upness) {
    constexpr float toehold = 0.07f;
    const b2Vec2 offset{static_cast<float>(side) * toehold, -height};
    bool blocked = false;
    each_obstacle(mirror, record, offset, 0,
                  [&](b2Fixture&, const Placed& piece, b2Fixture& other, const Placed& near) {
                      blocked |= (bits_of(other) & one_way_bit) == 0 && overlap(piece, near);
                  });
    const auto footing = blocked ? std::nullopt : footing_from(mirror, record, offset, height, least_upness);
    if (!footing || height - footing->drop < b2_linearSlop) return std::nullopt;
    return offset + b2Vec2{0, footing->drop};
}

void each_wall(const BodyRecord& record, float least_upness, FunctionRef<void(const b2Body&, int)> visit) {
    each_contact(record, [&](b2Fixture&, b2Fixture& other, const Meeting& meeting) {
        if (std::abs(meeting.normal.y) < least_upness) visit(*other.GetBody(), meeting.normal.x > 0 ? 1 : -1);
    });
}

} // namespace reprise::physics
