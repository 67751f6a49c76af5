#include "physics/checks.hpp"
#include "physics/solver.hpp"

#include <reprise/physics/queries.hpp>
#include <reprise/world/world.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>

namespace reprise {
namespace physics {
namespace {

Entity entity_of(const QueryHit& found) { return found.entity; }
auto identity_of(const QueryHit& found) { return std::tie(found.entity, found.own_collider, found.collider); }

/// One query. Its hits are stacked on those of any query whose visitor began it.
class SpaceQuery : NonCopyable {
public:
    SpaceQuery(const World& world, const QueryFilter& filter)
        : world_(world), space_(world.get<Solver>().space()), filter_(filter),
          first_(space_ ? space_->query_hits.size() : 0) {}
    ~SpaceQuery() {
        if (space_) space_->query_hits.resize(first_);
    }

    /// Null if there is nothing to find.
    const PhysicsSpace* space() const { return space_; }

    bool accepts(b2Fixture& fixture) const {
        const Entity entity = space_->record_of(fixture).entity;
        return (filter_.sensors || !fixture.IsSensor()) && (space_->collider_of(fixture).layers & filter_.mask) != 0 &&
               entity != filter_.ignore && world_.active(entity);
    }

    void each_sensor_near(const QueryVolume& volume, PieceVisitor visit) const {
        if (filter_.sensors) space_->each_sensor_near(volume, filter_.mask, visit);
    }

    void each_near(const b2AABB& bounds, PieceVisitor visit) const {
        space_->each_solid_near(bounds, visit);
        each_sensor_near({bounds}, visit);
    }

    void add(b2Fixture& fixture, QueryHit found) {
        found.entity = space_->record_of(fixture).entity;
        found.collider = collider_index(fixture);
        space_->query_hits.push_back(found);
    }

    /// Of the hits that are the same by `key`, visits only the nearest; and the nearest of all first.
    template <class Key>
    void visit_nearest_by(const Key& key, FunctionRef<void(QueryHit)> visit) {
        std::vector<QueryHit>& all = space_->query_hits;
        const auto first = all.begin() + static_cast<std::ptrdiff_t>(first_);
        const auto nearer = [](const QueryHit& a, const QueryHit& b) {
            if (a.distance != b.distance) return a.distance < b.distance;
            if (identity_of(a) != identity_of(b)) return identity_of(a) < identity_of(b);
            // Two pieces of one collider: the deeper, or else by any order that does not depend on the sort.
            if (a.collision.depth != b.collision.depth) return a.collision.depth > b.collision.depth;
            using Bits = std::array<std::uint32_t, 5>;
            return std::bit_cast<Bits>(a.collision) < std::bit_cast<Bits>(b.collision);
        };
        std::sort(first, all.end(), [&](const QueryHit& a, const QueryHit& b) {
            return key(a) != key(b) ? key(a) < key(b) : nearer(a, b);
        });
        const auto end =
            std::unique(first, all.end(), [&](const QueryHit& a, const QueryHit& b) { return key(a) == key(b); });
        std::sort(first, end, nearer);
        all.erase(end, all.end());
        // By index and by copy, since a visitor's own queries may move the list.
        for (std::size_t i = first_; i < all.size(); ++i) {
            if (world_.active(all[i].entity)) visit(all[i]);
        }
    }

private:
    const World& world_;
    const PhysicsSpace* space_;
    const QueryFilter& filter_;
    std::size_t first_;
};

/// Box2D computes this in floats, and misses a small circle that is far from the ray's start.
bool cast_at_circle(const b2Fixture& fixture, const b2RayCastInput& ray, b2RayCastOutput& hit) {
    const auto& circle = *static_cast<const b2CircleShape*>(fixture.GetShape());
    const b2Vec2 center = fixture.GetBody()->GetWorldPoint(circle.m_p);
    const double start_x = double{ray.p1.x} - center.x, start_y = double{ray.p1.y} - center.y;
    const double delta_x = double{ray.p2.x} - ray.p1.x, delta_y = double{ray.p2.y} - ray.p1.y;
    const double radius = circle.m_radius, length_squared = delta_x * delta_x + delta_y * delta_y;
    const double aside = start_x * delta_y - start_y * delta_x;
    const double discriminant = radius * radius * length_squared - aside * aside;
    if (discriminant < 0) return false;
    const double fraction = -(start_x * delta_x + start_y * delta_y + std::sqrt(discriminant)) / length_squared;
    if (!(fraction >= 0 && fraction <= ray.maxFraction)) return false;
    hit.fraction = static_cast<float>(fraction);
    hit.normal = {static_cast<float>((start_x + fraction * delta_x) / radius),
                  static_cast<float>((start_y + fraction * delta_y) / radius)};
    return true;
}

/// Box2D ignores a piece that a ray starts in, but a collider may have several.
bool starts_in(const SpaceQuery& search, b2Fixture& hit, b2Vec2 from) {
    const Shape& shape = search.space()->collider_of(hit).shape;
    if (!std::holds_alternative<Polygon>(shape) && !std::holds_alternative<Capsule>(shape)) return false;
    bool inside = false;
    search.each_near({from, from}, [&](b2Fixture& piece, int) {
        inside |=
            piece.GetBody() == hit.GetBody() && collider_index(piece) == collider_index(hit) && piece.TestPoint(from);
    });
    return inside;
}

/// Adds what a ray hits to a search.
struct RayCaster {
    SpaceQuery& search;
    const b2BroadPhase& broad_phase;
    b2RayCastInput ray;
    float length;
    bool nearest_only;

    void cast_at(b2Fixture& fixture, int child) {
        b2RayCastOutput hit;
        const bool is_hit = fixture.GetType() == b2Shape::e_circle ? cast_at_circle(fixture, ray, hit)
                                                                   : fixture.RayCast(&hit, ray, child);
        if (!is_hit || !search.accepts(fixture) || starts_in(search, fixture, ray.p1)) return;
        const b2Vec2 point = (1 - hit.fraction) * ray.p1 + hit.fraction * ray.p2;
        search.add(fixture, {.collision = {point, hit.normal}, .distance = hit.fraction * length});
        if (nearest_only) ray.maxFraction = hit.fraction;
    }

    /// Returns how much of the ray is still to be searched.
    float RayCastCallback(const b2RayCastInput&, int proxy_id) { // NOLINT(readability-identifier-naming): Box2D's name
        const auto& proxy = *static_cast<const b2FixtureProxy*>(broad_phase.GetUserData(proxy_id));
        cast_at(*proxy.fixture, proxy.childIndex);
        return ray.maxFraction;
    }

    QueryVolume rest() const { return QueryVolume::of_ray(ray.p1, ray.p1 + ray.maxFraction * (ray.p2 - ray.p1)); }
};

void cast(const World& world, Vec2 from, Vec2 to, const QueryFilter& filter, bool nearest_only,
          FunctionRef<void(const RayHit&)> visit) {
    check_size("a ray's start", from, max_position);
    check_size("a ray's end", to, max_position);
    SpaceQuery search{world, filter};
    if (!search.space()) return;
    const PhysicsSpace& space = *search.space();
    const b2RayCastInput ray{space.scale().meters(from), space.scale().meters(to), 1};
    if (!(b2DistanceSquared(ray.p1, ray.p2) > 0)) return;
    RayCaster caster{search, space.box2d.GetContactManager().m_broadPhase, ray, distance(from, to), nearest_only};
    caster.broad_phase.RayCast(&caster, ray);
    const auto cast_at = [&](b2Fixture& fixture, int child) { caster.cast_at(fixture, child); };
    space.each_edge_near(caster.rest(), cast_at);
    search.each_sensor_near(caster.rest(), cast_at);
    search.visit_nearest_by(entity_of, [&](QueryHit found) {
        visit({found.entity, found.collider, space.scale().pixels(found.collision.point),
               to_vec2(found.collision.normal), found.distance});
    });
}

void each_in(SpaceQuery& search, const PlacedShape& area, float min_depth, FunctionRef<void(Entity)> visit) {
    search.each_near(area.bounds(), [&](b2Fixture& fixture, int child) {
        if (search.accepts(fixture) && overlap(area, placed_shape(fixture, child), min_depth)) search.add(fixture, {});
    });
    search.visit_nearest_by(entity_of, [&](QueryHit found) { visit(found.entity); });
}

void find_touches(SpaceQuery& search, const BodyRecord& record) {
    const auto add = [&](b2Fixture& own, b2Fixture& other, const Collision& collision) {
        search.add(other, {.own_collider = collider_index(own),
                           .collision = collision,
                           .sensor = own.IsSensor() || other.IsSensor()});
    };
    each_contact(record, add);
    for (b2Fixture* fixture = record.box2d_body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        each_overlap(*search.space(), *fixture, add);
    }
    if (!record.has_tiles || record.body.type != BodyType::fixed) return;
    // Its edges are not fixtures of its body, and far outnumber the sensors, so the sensors make the queries.
    search.space()->each_sensor_near({everywhere()}, all_layers, [&](b2Fixture& sensor, int child) {
        if (child > 0) return;
        each_overlap(*search.space(), sensor, [&](b2Fixture&, b2Fixture& edge, const Collision& collision) {
            if (edge.GetBody() == record.box2d_body) add(edge, sensor, collision.reversed());
        });
    });
}

} // namespace
} // namespace physics

std::optional<RayHit> cast_ray(const World& world, Vec2 from, Vec2 to, const QueryFilter& filter) {
    std::optional<RayHit> nearest;
    physics::cast(world, from, to, filter, true, [&](const RayHit& hit) {
        if (!nearest) nearest = hit;
    });
    return nearest;
}

void each_ray_hit(const World& world, Vec2 from, Vec2 to, FunctionRef<void(const RayHit&)> visit,
                  const QueryFilter& filter) {
    physics::cast(world, from, to, filter, false, visit);
}

void each_in_rect(const World& world, Rect area, FunctionRef<void(Entity)> visit, const QueryFilter& filter) {
    physics::check_size("an area's corner", area.position(), physics::max_position);
    physics::check_size("an area's size", area.size(), physics::max_position);
    physics::SpaceQuery search{world, filter};
    if (!search.space() || area.empty()) return;
    const physics::UnitScale scale = search.space()->scale();
    b2PolygonShape box;
    box.SetAsBox(scale.meters(area.width / 2), scale.meters(area.height / 2));
    physics::each_in(search, {&box, 0, {scale.meters(area.center()), b2Rot{0}}}, physics::abutting_depth, visit);
}

void each_in_circle(const World& world, Vec2 center, float radius, FunctionRef<void(Entity)> visit,
                    const QueryFilter& filter) {
    physics::check_size("an area's center", center, physics::max_position);
    physics::check_range("an area's radius", radius, 0, physics::max_position);
    physics::SpaceQuery search{world, filter};
    if (!search.space()) return;
    const physics::UnitScale scale = search.space()->scale();
    b2CircleShape circle;
    circle.m_radius = scale.meters(radius);
    // Slightly below 0, so that rounding cannot lose a point between two pieces of one polygon.
    physics::each_in(search, {&circle, 0, {scale.meters(center), b2Rot{0}}}, -1e-4f, visit);
}

void each_touching(const World& world, Entity entity, FunctionRef<void(const Touch&)> visit) {
    const QueryFilter unused;
    physics::SpaceQuery search{world, unused};
    const physics::BodyRecord* record = search.space() ? search.space()->bodies.find(entity) : nullptr;
    if (!record || !world.active(entity)) return;
    physics::find_touches(search, *record);
    const physics::UnitScale scale = search.space()->scale();
    search.visit_nearest_by(physics::identity_of, [&](physics::QueryHit found) {
        visit({found.entity, scale.pixels(found.collision.point), physics::to_vec2(found.collision.normal),
               found.sensor, found.own_collider, found.collider});
    });
}

bool touching(const World& world, Entity entity, Entity other) {
    bool found = false;
    each_touching(world, entity, [&](const Touch& touch) { found |= touch.other == other; });
    return found;
}

} // namespace reprise
