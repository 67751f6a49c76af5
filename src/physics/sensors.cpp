#include "physics/mirror.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

bool senses(const Mirror& mirror, b2Fixture& a, b2Fixture& b) {
    return (a.IsSensor() || b.IsSensor()) && a.GetBody() != b.GetBody() &&
           layers_meet(mirror.collider_of(a), mirror.collider_of(b));
}

void count_meeting(Mirror& mirror, b2Fixture& a, b2Fixture& b, const Meeting& meeting, bool in_passing) {
    Sighting sighting = sighting_of(mirror, a, b, meeting);
    sighting.in_passing = in_passing;
    if (!mirror.ledger.count(sighting.pair, 1)) mirror.ledger.note(sighting);
}

/// The way that a body went in the step, taken as straight and even.
class Path {
public:
    Path(const BodyRecord& record, Scale scale)
        : from_(scale.meters(record.position)), move_(record.solid->GetPosition() - from_), angle_(record.rotation),
          turn_(record.solid->GetAngle() - angle_), reach_(record.reach) {}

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

/// Looks along the paths of two pieces, in strides so short that `own` cannot hop over the other.
std::optional<Meeting> first_meeting(Placed own, const Path& path, Placed other, const Path& other_path, float stride) {
    constexpr float most_strides = 1024;
    const float wanted = (path.length() + other_path.length()) / stride + 1;
    // The solver has blown a body up, which is reported when poses are written back.
    if (std::isnan(wanted)) return std::nullopt;
    const int strides = static_cast<int>(std::min(wanted, most_strides));
    for (int i = 0; i < strides; ++i) {
        const float fraction = static_cast<float>(i) / static_cast<float>(strides);
        own.transform = path.at(fraction);
        other.transform = other_path.at(fraction);
        if (const std::optional<Meeting> meeting = overlap(own, other)) return meeting;
    }
    return std::nullopt;
}

/// Whether the body may have passed right through something in the step.
bool is_fast(const BodyRecord& record, const Path& path) { return record.moves() && path.length() > record.thinnest; }

/// `own` is fast.
void count_crossing(Mirror& mirror, b2Fixture& own, int child, b2Fixture& other, int side) {
    // A pair that was touching at the start of the path is leaving, if it no longer is.
    if (mirror.ledger.knows(pair_of(mirror, own, other))) return;
    const BodyRecord& record = mirror.record_of(own);
    const Path path{record, mirror.scale()}, other_path{mirror.record_of(other), mirror.scale()};
    const auto meeting =
        first_meeting(placed_of(own, child), path, placed_of(other, side), other_path, record.thinnest);
    if (meeting) count_meeting(mirror, own, other, *meeting, true);
}

/// Finds the sensors that the solid pieces of a fast body have crossed.
void count_crossed_by(Mirror& mirror, const BodyRecord& record, const Path& path) {
    for (b2Fixture* own = record.solid->GetFixtureList(); own; own = own->GetNext()) {
        if (own->IsSensor()) continue;
        const Collider& collider = mirror.collider_of(*own);
        for (SensorIndex::Group* group : mirror.sensors.groups()) {
            if (!group->is_in(collider.mask) || !group->looks_for(collider.layers)) continue;
            for (int child = 0; child < own->GetShape()->GetChildCount(); ++child) {
                group->each_near({path.swept(placed_of(*own, child).bounds())}, [&](const SensorPiece& sensor) {
                    if (!senses(mirror, *own, *sensor.fixture)) return;
                    count_crossing(mirror, *own, child, *sensor.fixture, sensor.child);
                });
            }
        }
    }
}

/// Finds what a sensor overlaps or has crossed: all that is solid, and the sensors of `groups`.
void count_sensed_by(Mirror& mirror, const SensorPiece& own, std::span<SensorIndex::Group* const> groups) {
    b2Fixture& fixture = *own.fixture;
    const auto look_at = [&](b2Fixture& other, int side, bool other_is_fast) {
        if (!senses(mirror, fixture, other)) return;
        if (own.fast) count_crossing(mirror, fixture, own.child, other, side);
        if (other_is_fast) count_crossing(mirror, other, side, fixture, own.child);
        const auto meeting = overlap(placed_of(fixture, own.child), placed_of(other, side));
        if (meeting) count_meeting(mirror, fixture, other, *meeting, false);
    };
    mirror.each_solid_near(own.bounds, [&](b2Fixture& other, int side) { look_at(other, side, false); });
    for (SensorIndex::Group* group : groups) {
        if (!group->is_in(own.mask) || !group->looks_for(own.layers)) continue;
        group->each_near({own.bounds}, [&](const SensorPiece& other) {
            // Within a group, each pair is found from both ends.
            if (group != groups.front() || &other > &own) look_at(*other.fixture, other.child, other.fast);
        });
    }
}

} // namespace

void each_overlap(const Mirror& mirror, b2Fixture& own, OverlapVisitor visit) {
    for (int child = 0; child < own.GetShape()->GetChildCount(); ++child) {
        const Placed piece = placed_of(own, child);
        const auto look_at = [&](b2Fixture& other, int side) {
            if (!senses(mirror, own, other)) return;
            if (const auto meeting = overlap(piece, placed_of(other, side))) visit(own, other, *meeting);
        };
        if (own.IsSensor()) mirror.each_solid_near(piece.bounds(), look_at);
        mirror.each_sensor_near({piece.bounds()}, mirror.collider_of(own).mask, look_at);
    }
}

void list_sensors(const Mirror& mirror, bool in_step) {
    mirror.sensors.begin_listing();
    for (const BodyRecord& record : mirror.bodies) {
        if (!record.has_sensor) continue;
        const bool moves = record.moves();
        const Path path{record, mirror.scale()};
        const bool fast = is_fast(record, path);
        for (b2Fixture* fixture = record.solid->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            if (!fixture->IsSensor()) continue;
            const Collider& collider = record.collider(collider_index(*fixture));
            for (int child = 0, count = fixture->GetShape()->GetChildCount(); child < count; ++child) {
                const b2AABB bounds = placed_of(*fixture, child).bounds();
                const b2AABB held = in_step && moves ? path.swept(bounds) : bounds;
                mirror.sensors.add({fixture, child, collider.layers, collider.mask, held, fast}, moves);
            }
        }
    }
    mirror.sensors.end_listing();
}

void count_sensors(Mirror& mirror) {
    list_sensors(mirror, true);
    const std::span<SensorIndex::Group* const> groups = mirror.sensors.groups();
    if (groups.empty()) return;
    for (const BodyRecord& record : mirror.bodies) {
        if (!record.has_solid) continue;
        if (const Path path{record, mirror.scale()}; is_fast(record, path)) count_crossed_by(mirror, record, path);
    }
    // Of two groups the larger does the looking, so that only the smaller needs a tree.
    for (std::size_t place = 0; place < groups.size(); ++place) {
        for (const SensorPiece& piece : groups[place]->pieces()) count_sensed_by(mirror, piece, groups.subspan(place));
    }
    // Queries must get what they would after a restore.
    mirror.sensors.invalidate();
}

} // namespace reprise::physics
