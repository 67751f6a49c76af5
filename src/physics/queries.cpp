#include "physics/checks.hpp"
#include "physics/mirror.hpp"
#include "physics/solver.hpp"

#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace reprise {
namespace physics {
namespace {

auto identity_of(const Finding& found) { return std::tie(found.entity, found.own_collider, found.collider); }

/// One query. Its findings lie on top of those of any query whose visitor began it.
class Search {
public:
    Search(const World& world, const QueryFilter& filter)
        : world_(world), mirror_(world.get<Solver>().mirror()), filter_(filter),
          first_(mirror_ ? mirror_->findings.size() : 0) {}
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search() {
        if (mirror_) mirror_->findings.resize(first_);
    }

    /// Null if there is nothing to find.
    const Mirror* mirror() const { return mirror_; }

    bool sees(b2Fixture& fixture) const {
        const Entity entity = mirror_->record_of(fixture).entity;
        return (filter_.sensors || !fixture.IsSensor()) && (mirror_->collider_of(fixture).layers & filter_.mask) != 0 &&
               entity != filter_.ignore && world_.active(entity);
    }

    void each_sensor_near(const Probe& probe, PieceVisitor visit) const {
        if (filter_.sensors) mirror_->each_sensor_near(probe, filter_.mask, visit);
    }

    void each_near(const b2AABB& bounds, PieceVisitor visit) const {
        mirror_->each_solid_near(bounds, visit);
        each_sensor_near({bounds}, visit);
    }

    void add(b2Fixture& fixture, Finding found) {
        found.entity = mirror_->record_of(fixture).entity;
        found.collider = collider_index(fixture);
        mirror_->findings.push_back(found);
    }

    /// Keeps the nearest of the findings that are the same by `key`, and puts the nearest first.
    template <class Key>
    void keep_one_each(const Key& key) {
        std::vector<Finding>& all = mirror_->findings;
        const auto first = all.begin() + static_cast<std::ptrdiff_t>(first_);
        const auto nearer = [](const Finding& a, const Finding& b) {
            return a.distance != b.distance ? a.distance < b.distance : identity_of(a) < identity_of(b);
        };
        std::sort(first, all.end(), [&](const Finding& a, const Finding& b) {
            return key(a) != key(b) ? key(a) < key(b) : nearer(a, b);
        });
        const auto end =
            std::unique(first, all.end(), [&](const Finding& a, const Finding& b) { return key(a) == key(b); });
        std::sort(first, end, nearer);
        all.erase(end, all.end());
    }

    void keep_one_an_entity() {
        keep_one_each([](const Finding& found) { return found.entity; });
    }

    /// Passes copies, since a visitor's own queries may move the list.
    void visit(FunctionRef<void(Finding)> visitor) const {
        for (std::size_t i = first_; i < mirror_->findings.size(); ++i) {
            if (world_.active(mirror_->findings[i].entity)) visitor(mirror_->findings[i]);
        }
    }

private:
    const World& world_;
    const Mirror* mirror_;
    const QueryFilter& filter_;
    std::size_t first_;
};

/// Box2D's own sums are in floats, and lose a small circle that is far from the ray's start.
bool cast_at_circle(const b2Fixture& fixture, const b2RayCastInput& ray, b2RayCastOutput& hit) {
    const auto& circle = *static_cast<const b2CircleShape*>(fixture.GetShape());
    const b2Vec2 center = fixture.GetBody()->GetWorldPoint(circle.m_p);
    const double start_x = double{ray.p1.x} - center.x, start_y = double{ray.p1.y} - center.y;
    const double way_x = double{ray.p2.x} - ray.p1.x, way_y = double{ray.p2.y} - ray.p1.y;
    const double radius = circle.m_radius, way_squared = way_x * way_x + way_y * way_y;
    const double aside = start_x * way_y - start_y * way_x;
    const double discriminant = radius * radius * way_squared - aside * aside;
    if (discriminant < 0) return false;
    const double fraction = -(start_x * way_x + start_y * way_y + std::sqrt(discriminant)) / way_squared;
    if (!(fraction >= 0 && fraction <= ray.maxFraction)) return false;
    hit.fraction = static_cast<float>(fraction);
    hit.normal = {static_cast<float>((start_x + fraction * way_x) / radius),
                  static_cast<float>((start_y + fraction * way_y) / radius)};
    return true;
}

/// Adds what a ray hits to a search.
class Ray {
public:
    Ray(Search& search, Vec2 from, Vec2 to, bool nearest_only)
        : search_(search), mirror_(*search.mirror()), from_(mirror_.scale().meters(from)), length_(distance(from, to)),
          nearest_only_(nearest_only) {
        const b2Vec2 end = mirror_.scale().meters(to);
        if (!(b2DistanceSquared(from_, end) > 0)) return;
        input_ = {from_, end, 1};
        broad_phase().RayCast(this, input_);
        const auto cast_at = [&](b2Fixture& fixture, int child) { cast_at_piece(fixture, child); };
        mirror_.each_edge_near(Probe::of_ray(from_, from_ + input_.maxFraction * (end - from_)), cast_at);
        search_.each_sensor_near(Probe::of_ray(from_, from_ + input_.maxFraction * (end - from_)), cast_at);
    }

    /// Returns how much of the ray is still to be searched.
    float RayCastCallback(const b2RayCastInput&, int proxy_id) { // NOLINT(readability-identifier-naming): Box2D's name
        const auto& proxy = *static_cast<const b2FixtureProxy*>(broad_phase().GetUserData(proxy_id));
        cast_at_piece(*proxy.fixture, proxy.childIndex);
        return input_.maxFraction;
    }

private:
    const b2BroadPhase& broad_phase() const { return mirror_.box2d.GetContactManager().m_broadPhase; }

    void cast_at_piece(b2Fixture& fixture, int child) {
        b2RayCastOutput hit;
        const bool is_hit = fixture.GetType() == b2Shape::e_circle ? cast_at_circle(fixture, input_, hit)
                                                                   : fixture.RayCast(&hit, input_, child);
        if (!is_hit || !search_.sees(fixture) || starts_in(fixture)) return;
        const b2Vec2 point = (1 - hit.fraction) * from_ + hit.fraction * input_.p2;
        search_.add(fixture, {.meeting = {point, hit.normal}, .distance = hit.fraction * length_});
        if (nearest_only_) input_.maxFraction = hit.fraction;
    }

    /// Box2D sees to this for one piece, but a collider may have several.
    bool starts_in(b2Fixture& hit) const {
        const Shape& shape = mirror_.collider_of(hit).shape;
        if (!std::holds_alternative<Polygon>(shape) && !std::holds_alternative<Capsule>(shape)) return false;
        bool inside = false;
        search_.each_near({from_, from_}, [&](b2Fixture& piece, int) {
            inside |= piece.GetBody() == hit.GetBody() && collider_index(piece) == collider_index(hit) &&
                      piece.TestPoint(from_);
        });
        return inside;
    }

    Search& search_;
    const Mirror& mirror_;
    b2Vec2 from_;
    b2RayCastInput input_{};
    float length_;
    bool nearest_only_;
};

void cast(const World& world, Vec2 from, Vec2 to, const QueryFilter& filter, bool nearest_only,
          FunctionRef<void(const RayHit&)> visit) {
    check_size("a ray's start", from, farthest_pixel);
    check_size("a ray's end", to, farthest_pixel);
    Search search{world, filter};
    if (!search.mirror()) return;
    const Ray ray{search, from, to, nearest_only};
    search.keep_one_an_entity();
    const Scale scale = search.mirror()->scale();
    search.visit([&](Finding found) {
        visit({found.entity, found.collider, scale.pixels(found.meeting.point), direction_of(found.meeting.normal),
               found.distance});
    });
}

void each_in(Search& search, const Placed& area, float least_depth, FunctionRef<void(Entity)> visit) {
    search.each_near(area.bounds(), [&](b2Fixture& fixture, int child) {
        if (search.sees(fixture) && overlap(area, placed_of(fixture, child), least_depth)) search.add(fixture, {});
    });
    search.keep_one_an_entity();
    search.visit([&](Finding found) { visit(found.entity); });
}

void find_touches(Search& search, const BodyRecord& record) {
    const auto add = [&](b2Fixture& own, b2Fixture& other, const Meeting& meeting) {
        search.add(
            other,
            {.own_collider = collider_index(own), .meeting = meeting, .sensor = own.IsSensor() || other.IsSensor()});
    };
    each_contact(record, add);
    for (b2Fixture* fixture = record.solid->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        each_overlap(*search.mirror(), *fixture, add);
    }
    if (!record.has_terrain || record.body.type != BodyType::fixed) return;
    // Its edges are no fixtures of its body, and far more than the sensors, so these do the looking.
    search.mirror()->each_sensor_near({everywhere()}, all_layers, [&](b2Fixture& sensor, int child) {
        if (child > 0) return;
        each_overlap(*search.mirror(), sensor, [&](b2Fixture&, b2Fixture& edge, const Meeting& meeting) {
            if (edge.GetBody() == record.solid) add(edge, sensor, meeting.reversed());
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
    physics::check_size("an area's corner", area.position(), physics::farthest_pixel);
    physics::check_size("an area's size", area.size(), physics::farthest_pixel);
    physics::Search search{world, filter};
    if (!search.mirror() || area.empty()) return;
    const physics::Scale scale = search.mirror()->scale();
    b2PolygonShape box;
    box.SetAsBox(scale.meters(area.width / 2), scale.meters(area.height / 2));
    physics::each_in(search, {&box, 0, {scale.meters(area.center()), b2Rot{0}}}, physics::abutting_depth, visit);
}

void each_in_circle(const World& world, Vec2 center, float radius, FunctionRef<void(Entity)> visit,
                    const QueryFilter& filter) {
    physics::check_size("an area's center", center, physics::farthest_pixel);
    physics::check_range("an area's radius", radius, 0, physics::farthest_pixel);
    physics::Search search{world, filter};
    if (!search.mirror()) return;
    const physics::Scale scale = search.mirror()->scale();
    b2CircleShape circle;
    circle.m_radius = scale.meters(radius);
    // Slightly below 0, so that rounding cannot lose a point between two pieces of one polygon.
    physics::each_in(search, {&circle, 0, {scale.meters(center), b2Rot{0}}}, -1e-4f, visit);
}

void each_touching(const World& world, Entity entity, FunctionRef<void(const Touch&)> visit) {
    const QueryFilter unused;
    physics::Search search{world, unused};
    const physics::BodyRecord* record = search.mirror() ? search.mirror()->bodies.find(entity) : nullptr;
    if (!record || !world.active(entity)) return;
    physics::find_touches(search, *record);
    search.keep_one_each(physics::identity_of);
    const physics::Scale scale = search.mirror()->scale();
    search.visit([&](physics::Finding found) {
        visit({found.entity, scale.pixels(found.meeting.point), physics::direction_of(found.meeting.normal),
               found.sensor, found.own_collider, found.collider});
    });
}

bool touching(const World& world, Entity entity, Entity other) {
    bool found = false;
    each_touching(world, entity, [&](const Touch& touch) { found |= touch.other == other; });
    return found;
}

} // namespace reprise
