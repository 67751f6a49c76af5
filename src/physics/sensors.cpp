#include "physics/space.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

bool is_sensor_pair(const PhysicsSpace& space, b2Fixture& a, b2Fixture& b) {
    return (a.IsSensor() || b.IsSensor()) && a.GetBody() != b.GetBody() &&
           layers_match(space.collider_of(a), space.collider_of(b));
}

void count_collision(PhysicsSpace& space, b2Fixture& a, b2Fixture& b, const Collision& collision, bool swept) {
    ContactReport report = report_of(space, a, b, collision);
    report.swept = swept;
    if (!space.tracker.count(report.pair, 1)) space.tracker.add(report);
}

/// A body's path in the step, taken as a straight line at a constant speed.
class SweptPath {
public:
    SweptPath(const BodyRecord& record, UnitScale scale)
        : from_(scale.meters(record.position)), move_(record.box2d_body->GetPosition() - from_),
          angle_(record.rotation), turn_(record.box2d_body->GetAngle() - angle_), reach_(record.reach) {}

    b2Transform at(float fraction) const { return {from_ + fraction * move_, b2Rot{angle_ + fraction * turn_}}; }
    /// Holds a piece all along the way, given its bounds at the end.
    b2AABB swept(const b2AABB& last) const {
        const b2Vec2 margin{swing(), swing()};
        return {b2Min(last.lowerBound, last.lowerBound - move_) - margin,
                b2Max(last.upperBound, last.upperBound - move_) + margin};
    }
    /// The most that turning moved any of its points.
    float swing() const { return std::abs(turn_) * reach_; }
    /// The most that any of its points moved.
    float length() const { return move_.Length() + swing(); }

private:
    b2Vec2 from_, move_;
    float angle_, turn_, reach_;
};

/// Samples the paths of two shapes, at intervals so short that `own` cannot skip over the other.
std::optional<Collision> first_collision(PlacedShape own, const SweptPath& path, PlacedShape other,
                                         const SweptPath& other_path, float interval) {
    constexpr float max_samples = 1024;
    const float wanted = (path.length() + other_path.length()) / interval + 1;
    // A body is NaN, which is reported when poses are written back.
    if (std::isnan(wanted)) return std::nullopt;
    const int samples = static_cast<int>(std::min(wanted, max_samples));
    for (int i = 0; i < samples; ++i) {
        const float fraction = static_cast<float>(i) / static_cast<float>(samples);
        own.transform = path.at(fraction);
        other.transform = other_path.at(fraction);
        if (const std::optional<Collision> collision = overlap(own, other)) return collision;
    }
    return std::nullopt;
}

/// Whether the body may have passed right through something in the step.
bool is_fast(const BodyRecord& record, const SweptPath& path) {
    return record.moves() && path.length() > record.thinnest;
}

/// `own` is fast.
void count_crossing(PhysicsSpace& space, b2Fixture& own, int child, b2Fixture& other, int side) {
    // A pair that was touching at the start of the path is leaving, if it no longer is.
    if (space.tracker.contains(pair_of(space, own, other))) return;
    const BodyRecord& record = space.record_of(own);
    const SweptPath path{record, space.scale()}, other_path{space.record_of(other), space.scale()};
    const auto collision =
        first_collision(placed_shape(own, child), path, placed_shape(other, side), other_path, record.thinnest);
    if (collision) count_collision(space, own, other, *collision, true);
}

/// Finds the sensors that the solid pieces of a fast body have crossed.
void count_crossed_by(PhysicsSpace& space, const BodyRecord& record, const SweptPath& path) {
    for (b2Fixture* own = record.box2d_body->GetFixtureList(); own; own = own->GetNext()) {
        if (own->IsSensor()) continue;
        const Collider& collider = space.collider_of(*own);
        for (SensorIndex::Group* group : space.sensors.groups()) {
            if (!group->is_in(collider.mask) || !group->looks_for(collider.layers)) continue;
            for (int child = 0; child < own->GetShape()->GetChildCount(); ++child) {
                group->each_near({path.swept(placed_shape(*own, child).bounds())}, [&](const SensorPiece& sensor) {
                    if (!is_sensor_pair(space, *own, *sensor.fixture)) return;
                    count_crossing(space, *own, child, *sensor.fixture, sensor.child);
                });
            }
        }
    }
}

/// Finds what a sensor overlaps or has crossed: all that is solid, and the sensors of `groups`.
void count_sensed_by(PhysicsSpace& space, const SensorPiece& own, std::span<SensorIndex::Group* const> groups) {
    b2Fixture& fixture = *own.fixture;
    const auto look_at = [&](b2Fixture& other, int side, bool other_is_fast) {
        if (!is_sensor_pair(space, fixture, other)) return;
        if (own.fast) count_crossing(space, fixture, own.child, other, side);
        if (other_is_fast) count_crossing(space, other, side, fixture, own.child);
        const auto collision = overlap(placed_shape(fixture, own.child), placed_shape(other, side));
        if (collision) count_collision(space, fixture, other, *collision, false);
    };
    space.each_solid_near(own.bounds, [&](b2Fixture& other, int side) { look_at(other, side, false); });
    for (SensorIndex::Group* group : groups) {
        if (!group->is_in(own.mask) || !group->looks_for(own.layers)) continue;
        group->each_near({own.bounds}, [&](const SensorPiece& other) {
            // Within a group, each pair is found from both ends.
            if (group != groups.front() || &other > &own) look_at(*other.fixture, other.child, other.fast);
        });
    }
}

} // namespace

void each_overlap(const PhysicsSpace& space, b2Fixture& own, OverlapVisitor visit) {
    for (int child = 0; child < own.GetShape()->GetChildCount(); ++child) {
        const PlacedShape piece = placed_shape(own, child);
        const auto look_at = [&](b2Fixture& other, int side) {
            if (!is_sensor_pair(space, own, other)) return;
            if (const auto collision = overlap(piece, placed_shape(other, side))) visit(own, other, *collision);
        };
        if (own.IsSensor()) space.each_solid_near(piece.bounds(), look_at);
        space.each_sensor_near({piece.bounds()}, space.collider_of(own).mask, look_at);
    }
}

void list_sensors(const PhysicsSpace& space, bool in_step) {
    space.sensors.begin_listing();
    for (const BodyRecord& record : space.bodies) {
        if (!record.has_sensor) continue;
        const bool moves = record.moves();
        const SweptPath path{record, space.scale()};
        const bool fast = is_fast(record, path);
        for (b2Fixture* fixture = record.box2d_body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            if (!fixture->IsSensor()) continue;
            const Collider& collider = record.collider(collider_index(*fixture));
            for (int child = 0, count = fixture->GetShape()->GetChildCount(); child < count; ++child) {
                const b2AABB bounds = placed_shape(*fixture, child).bounds();
                const b2AABB held = in_step && moves ? path.swept(bounds) : bounds;
                space.sensors.add({fixture, child, collider.layers, collider.mask, held, fast}, moves);
            }
        }
    }
    space.sensors.end_listing();
}

void count_sensors(PhysicsSpace& space) {
    list_sensors(space, true);
    const std::span<SensorIndex::Group* const> groups = space.sensors.groups();
    if (groups.empty()) return;
    for (const BodyRecord& record : space.bodies) {
        if (!record.has_solid) continue;
        if (const SweptPath path{record, space.scale()}; is_fast(record, path)) count_crossed_by(space, record, path);
    }
    // Of two groups, the larger queries the smaller, so that only the smaller needs a tree.
    for (std::size_t place = 0; place < groups.size(); ++place) {
        for (const SensorPiece& piece : groups[place]->pieces()) count_sensed_by(space, piece, groups.subspan(place));
    }
    // Queries must get what they would after a restore.
    space.sensors.invalidate();
}

} // namespace reprise::physics
