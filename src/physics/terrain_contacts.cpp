#include "physics/terrain_contacts.hpp"

#include "physics/box2d_private.hpp"
#include "physics/mirror.hpp"

#include <utility>

namespace reprise::physics {
namespace {

b2Vec2 as_box2d(Vec2 pixels) { return {pixels.x, pixels.y}; }

/// A probe in a terrain's own pixels, with room for the skin of its edges.
class EdgeProbe {
public:
    EdgeProbe(const TerrainRecord& record, Scale scale, const Probe& probe)
        : probe_(probe.seen_from(record.fixed->GetTransform())), skin_(scale.pixels(b2_polygonRadius)) {
        for (b2Vec2* point : {&probe_.bounds.lowerBound, &probe_.bounds.upperBound, &probe_.from, &probe_.to}) {
            *point *= scale.pixels_per_meter;
        }
    }

    Vec2 least() const { return direction_of(probe_.bounds.lowerBound) - Vec2{skin_, skin_}; }
    Vec2 most() const { return direction_of(probe_.bounds.upperBound) + Vec2{skin_, skin_}; }

    /// Whether it may reach the box that has these two corners.
    bool reaches(Vec2 a, Vec2 b) const {
        const b2Vec2 skin{skin_, skin_};
        return probe_.reaches({b2Min(as_box2d(a), as_box2d(b)) - skin, b2Max(as_box2d(a), as_box2d(b)) + skin});
    }

private:
    Probe probe_;
    float skin_;
};

/// Only a terrain of a few regions is measured chunk by chunk, so that this is quick for one of any size.
b2AABB bounds_of(const Terrain& terrain, const b2Transform& transform, Scale scale) {
    constexpr std::size_t few = 4;
    constexpr float region_side = 1 << EdgeChunks::region_bits;
    b2AABB chunks = nowhere();
    const auto hold = [&](Vec2 first, float side) {
        chunks.Combine({as_box2d(first), as_box2d(first + Vec2{side, side})});
    };
    for (const auto& [place, region] : *terrain.chunks.regions) {
        if (terrain.chunks.regions->size() > few) {
            hold(Vec2(place) * region_side, region_side);
        } else {
            for (const auto& [chunk, edges] : *region) hold(Vec2(chunk), 1);
        }
    }
    if (!chunks.IsValid()) return chunks;
    b2AABB bounds = nowhere();
    const b2Vec2 margin{b2_aabbExtension, b2_aabbExtension};
    for (const float x : {chunks.lowerBound.x, chunks.upperBound.x}) {
        for (const float y : {chunks.lowerBound.y, chunks.upperBound.y}) {
            const b2Vec2 corner =
                b2Mul(transform, scale.meters(terrain.layout.origin + Vec2{x, y} * terrain.layout.size));
            bounds.Combine({corner - margin, corner + margin});
        }
    }
    return bounds;
}

bool has_contact(b2Fixture& piece, const b2Body& terrain, const Edge& edge) {
    for (b2ContactEdge* link = piece.GetBody()->GetContactList(); link; link = link->next) {
        if (link->other != &terrain || link->contact->GetFixtureB() != &piece) continue;
        b2Fixture& first = *link->contact->GetFixtureA();
        if ((bits_of(first) & loose_bit) != 0 && static_cast<EdgeFixture&>(first).edge() == edge) return true;
    }
    return false;
}

/// Visits the proxy of each piece that an edge can stop.
template <class Visit>
void each_stoppable(b2Body& body, const Visit& visit) {
    for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        if (has_area(*fixture) && !fixture->IsSensor()) visit(*fixture_proxies(*fixture));
    }
}

} // namespace

std::uintptr_t bits_of(const TerrainRecord& terrain, const Edge& edge) {
    const auto index = static_cast<std::uintptr_t>(terrain.first_collider) + (edge.one_way ? 1 : 0);
    return index << fixture_bits | (edge.one_way ? terrain_bit | one_way_bit : terrain_bit);
}

void each_edge_of(const TerrainRecord& record, Scale scale, const Probe& probe, FunctionRef<void(const Edge&)> visit) {
    if (!record.fixed || !Probe{probe.bounds}.reaches(record.bounds)) return;
    const EdgeProbe near{record, scale, probe};
    const ChunkLayout& layout = record.terrain.layout;
    const auto search = [&](Vec2i chunk, const std::vector<Edge>& edges) {
        if (probe.is_ray && !near.reaches(layout.corner_of(chunk), layout.corner_of(chunk + Vec2i{1, 1}))) return;
        for (const Edge& edge : edges) {
            if (near.reaches(edge.from, edge.to)) visit(edge);
        }
    };
    record.terrain.chunks.each_in(layout.chunk_at(near.least()), layout.chunk_at(near.most()), search);
}

EdgeFixture::EdgeFixture() {
    m_shape = &shape_;
    m_proxies = &proxy_;
    proxy_.fixture = this;
    m_isSensor = false;
}

bool EdgeFixture::lay(const TerrainRecord& terrain, const Edge& edge, Scale scale) {
    const b2FixtureDef def = fixture_def_of(terrain.surface);
    edge_ = edge;
    m_body = terrain.fixed;
    m_friction = def.friction;
    m_restitution = def.restitution;
    m_restitutionThreshold = def.restitutionThreshold;
    m_userData.pointer = bits_of(terrain, edge) | loose_bit;
    return shape_edge(edge, scale, shape_);
}

void TerrainContacts::follow_changes() {
    if (!std::exchange(has_changed_, false)) return;
    measure_terrains();
    const b2BroadPhase& broad_phase = broad_phase_of(mirror_.box2d);
    drop_unless([&](const TerrainRecord& terrain, const EdgeFixture& fixture) {
        bool found = false;
        each_edge_of(terrain, mirror_.scale(), {broad_phase.GetFatAABB(fixture.proxy_.proxyId)},
                     [&](const Edge& edge) { found |= edge == fixture.edge() || edge.reversed() == fixture.edge(); });
        return found;
    });
    forget_cover();
    cover_all(true);
}

void TerrainContacts::measure_terrains() {
    for (TerrainRecord& record : mirror_.terrains) {
        if (record.fixed) record.bounds = bounds_of(record.terrain, record.fixed->GetTransform(), mirror_.scale());
    }
}

void TerrainContacts::drop_far_edges() {
    const b2BroadPhase& broad_phase = broad_phase_of(mirror_.box2d);
    drop_unless([&](const TerrainRecord& terrain, const EdgeFixture& fixture) {
        const EdgeProbe near{terrain, mirror_.scale(), {broad_phase.GetFatAABB(fixture.proxy_.proxyId)}};
        return near.reaches(fixture.edge().from, fixture.edge().to);
    });
}

void TerrainContacts::drop_unless(FunctionRef<bool(const TerrainRecord&, const EdgeFixture&)> keep) {
    for (const TerrainRecord& terrain : mirror_.terrains) {
        for (b2ContactEdge* link = terrain.fixed ? terrain.fixed->GetContactList() : nullptr; link;) {
            b2Contact* contact = std::exchange(link, link->next)->contact;
            if ((bits_of(*contact->GetFixtureA()) & loose_bit) == 0) continue;
            auto& fixture = static_cast<EdgeFixture&>(*contact->GetFixtureA());
            fixture.in_use_ = keep(terrain, fixture);
            if (!fixture.in_use_) world_contacts(mirror_.box2d).Destroy(contact);
        }
    }
    // Box2D destroys some contacts without a word, so what is spare is all that was not just seen.
    std::erase_if(taken_, [&](EdgeFixture* fixture) {
        if (std::exchange(fixture->in_use_, false)) return false;
        spare_.push_back(fixture);
        return true;
    });
}

void TerrainContacts::cover_all(bool wake) {
    if (mirror_.terrains.size() == 0) return;
    b2BroadPhase& broad_phase = broad_phase_of(mirror_.box2d);
    covered_.resize(static_cast<std::size_t>(tree_capacity(phase_tree(broad_phase))), nowhere());
    for (const BodyRecord& record : mirror_.bodies) {
        if (!record.has_solid || record.body.type != BodyType::dynamic) continue;
        each_stoppable(*record.solid, [&](b2FixtureProxy& piece) {
            const b2AABB& bounds = broad_phase.GetFatAABB(piece.proxyId);
            b2AABB& covered = covered_[static_cast<std::size_t>(piece.proxyId)];
            if (covered.lowerBound == bounds.lowerBound && covered.upperBound == bounds.upperBound) return;
            covered = bounds;
            cover(piece, bounds, wake);
        });
    }
}

void TerrainContacts::cover_sweep(b2Body& body) {
    if (mirror_.terrains.size() == 0 || body.GetType() != b2_dynamicBody) return;
    b2Transform start;
    body_sweep(body).GetTransform(&start, 0);
    each_stoppable(body, [&](b2FixtureProxy& piece) {
        const Placed now = placed_of(*piece.fixture, 0);
        b2AABB swept = now.bounds();
        swept.Combine(Placed{now.shape, 0, start}.bounds());
        if (!broad_phase_of(mirror_.box2d).GetFatAABB(piece.proxyId).Contains(swept)) cover(piece, swept, false);
    });
}

void TerrainContacts::forget_cover(b2Body& body) {
    each_stoppable(body, [&](const b2FixtureProxy& piece) {
        if (piece.proxyId < std::ssize(covered_)) covered_[static_cast<std::size_t>(piece.proxyId)] = nowhere();
    });
}

void TerrainContacts::cover(b2FixtureProxy& piece, const b2AABB& bounds, bool wake) {
    const Collider& collider = mirror_.collider_of(*piece.fixture);
    for (const TerrainRecord& terrain : mirror_.terrains) {
        if (!layers_meet(collider, terrain.surface)) continue;
        each_edge_of(terrain, mirror_.scale(), {bounds}, [&](const Edge& edge) {
            for (const Edge& side : {edge, edge.reversed()}) {
                if (has_contact(*piece.fixture, *terrain.fixed, side) || !add(terrain, side, piece)) continue;
                if (wake) piece.fixture->GetBody()->SetAwake(true);
            }
        });
    }
}

bool TerrainContacts::add(const TerrainRecord& terrain, const Edge& edge, b2FixtureProxy& piece) {
    if (spare_.empty()) spare_.push_back(&fixtures_.emplace_back());
    EdgeFixture& fixture = *spare_.back();
    fixture.proxy_.proxyId = piece.proxyId;
    if (!fixture.lay(terrain, edge, mirror_.scale()) || !add_new_contact(mirror_.box2d, fixture.proxy_, piece)) {
        return false;
    }
    taken_.push_back(&fixture);
    spare_.pop_back();
    return true;
}

void TerrainContacts::reset() {
    spare_.insert(spare_.end(), taken_.begin(), taken_.end());
    taken_.clear();
    has_changed_ = false;
    forget_cover();
}

} // namespace reprise::physics
