#include "physics/mirror.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

bool senses(const Mirror& mirror, b2Fixture& a, b2Fixture& b) {
    return (a.IsSensor() || b.IsSensor()) && a.GetBody() != b.GetBody() &&
           layers_meet(mirror.collider_of(a), mirror.collider_of(b));
}

void count_overlap(Mirror& mirror, b2Fixture& a, b2Fixture& b, const Meeting& meeting) {
    const Sighting sighting = sighting_of(mirror, a, b, meeting);
    if (!mirror.ledger.count(sighting.pair, 1)) mirror.ledger.note(sighting);
}

/// The way that a body went in the step, taken as straight and even.
class Path {
public:
    Path(const BodyRecord& record, Scale scale)
        : from_(scale.meters(record.position)), move_(record.solid->GetPosition() - from_), angle_(record.rotation),
          turn_(record.solid->GetAngle() - angle_), reach_(record.reach) {}

    b2Transform at(float fraction) const { return {from_ + fraction * move_, b2Rot{angle_ + fraction * turn_}}; }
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

void count_crossings(Mirror& mirror, const BodyRecord& record) {
    const Path path{record, mirror.scale()};
    if (!(path.length() > record.thinnest)) return;
    const b2Vec2 swing{path.swing(), path.swing()};
    for (b2Fixture* own = record.solid->GetFixtureList(); own; own = own->GetNext()) {
        for (int child = 0; child < own->GetShape()->GetChildCount(); ++child) {
            const Placed piece = placed_of(*own, child);
            b2AABB swept = piece.bounds();
            swept.Combine(Placed{piece.shape, child, path.at(0)}.bounds());
            mirror.each_near({swept.lowerBound - swing, swept.upperBound + swing}, [&](b2Fixture& other, int side) {
                // A pair that was touching at the start of the path is leaving, if it no longer is.
                if (!senses(mirror, *own, other) || mirror.ledger.knows(pair_of(mirror, *own, other))) return;
                const Path other_path{mirror.record_of(other), mirror.scale()};
                const auto meeting = first_meeting(piece, path, placed_of(other, side), other_path, record.thinnest);
                if (meeting) count_overlap(mirror, *own, other, *meeting);
            });
        }
    }
}

} // namespace

void each_overlap(const Mirror& mirror, b2Fixture& own, OverlapVisitor visit) {
    for (int child = 0; child < own.GetShape()->GetChildCount(); ++child) {
        const Placed piece = placed_of(own, child);
        mirror.each_near(piece.bounds(), [&](b2Fixture& other, int side) {
            if (!senses(mirror, own, other)) return;
            if (const auto meeting = overlap(piece, placed_of(other, side))) visit(own, other, *meeting);
        });
    }
}

void count_sensors(Mirror& mirror) {
    const auto has_sensor = [](const BodyRecord& record) { return record.has_sensor; };
    if (std::none_of(mirror.bodies.begin(), mirror.bodies.end(), has_sensor)) return;
    // Crossings come first, since a pair's first sighting gives the point of its event.
    for (const BodyRecord& record : mirror.bodies) {
        if (record.body.type != BodyType::fixed) count_crossings(mirror, record);
    }
    for (const BodyRecord& record : mirror.bodies) {
        if (!record.has_sensor) continue;
        for (b2Fixture* fixture = record.solid->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            if (!fixture->IsSensor()) continue;
            each_overlap(mirror, *fixture, [&](b2Fixture& own, b2Fixture& other, const Meeting& meeting) {
                count_overlap(mirror, own, other, meeting);
            });
        }
    }
}

} // namespace reprise::physics
