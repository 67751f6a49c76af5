#include "physics/tile_contacts.hpp"

#include "physics/box2d_private.hpp"
#include "physics/space.hpp"

#include <utility>

namespace reprise::physics {
namespace {

/// A volume in a tile collider's own pixels, with room for the skin of its edges.
class LocalQueryVolume {
public:
    LocalQueryVolume(const TileColliderRecord& record, UnitScale scale, const QueryVolume& volume)
        : volume_(volume.in_local_frame(record.fixed->GetTransform())), skin_(scale.pixels(b2_polygonRadius)) {
        for (b2Vec2* point : {&volume_.bounds.lowerBound, &volume_.bounds.upperBound, &volume_.from, &volume_.to}) {
            *point *= scale.pixels_per_meter;
        }
    }

    Vec2 min() const { return to_vec2(volume_.bounds.lowerBound) - Vec2{skin_, skin_}; }
    Vec2 max() const { return to_vec2(volume_.bounds.upperBound) + Vec2{skin_, skin_}; }

    /// Whether it may reach the box that has these two corners.
    bool reaches(Vec2 a, Vec2 b) const {
        const b2Vec2 skin{skin_, skin_};
        return volume_.reaches({b2Min(to_box2d(a), to_box2d(b)) - skin, b2Max(to_box2d(a), to_box2d(b)) + skin});
    }

private:
    QueryVolume volume_;
    float skin_;
};

/// Only a tile collider of a few regions is measured chunk by chunk, so that this is quick for one of any size.
b2AABB bounds_of(const TileCollider& tiles, const b2Transform& transform, UnitScale scale) {
    constexpr std::size_t few = 4;
    constexpr float region_side = 1 << EdgeChunks::region_bits;
    b2AABB chunks = nowhere();
    const auto hold = [&](Vec2 first, float side) {
        chunks.Combine({to_box2d(first), to_box2d(first + Vec2{side, side})});
    };
    for (const auto& [place, region] : *tiles.chunks.regions) {
        if (tiles.chunks.regions->size() > few) {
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
            const b2Vec2 corner = b2Mul(transform, scale.meters(tiles.layout.origin + Vec2{x, y} * tiles.layout.size));
            bounds.Combine({corner - margin, corner + margin});
        }
    }
    return bounds;
}

bool has_contact(b2Fixture& piece, const b2Body& tiles, const Edge& edge) {
    for (b2ContactEdge* link = piece.GetBody()->GetContactList(); link; link = link->next) {
        if (link->other != &tiles || link->contact->GetFixtureB() != &piece) continue;
        b2Fixture& first = *link->contact->GetFixtureA();
        if ((bits_of(first) & edge_fixture_bit) != 0 && static_cast<EdgeFixture&>(first).edge() == edge) return true;
    }
    return false;
}

/// Visits the proxy of each piece that an edge can stop.
template <class Visit>
void each_solid_proxy(b2Body& body, const Visit& visit) {
    for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        if (has_area(*fixture) && !fixture->IsSensor()) visit(*fixture_proxies(*fixture));
    }
}

} // namespace

std::uintptr_t bits_of(const TileColliderRecord& tiles, const Edge& edge) {
    const auto index = static_cast<std::uintptr_t>(tiles.first_collider) + (edge.one_way ? 1 : 0);
    return index << fixture_bits | (edge.one_way ? tile_edge_bit | one_way_bit : tile_edge_bit);
}

void each_edge_of(const TileColliderRecord& record, UnitScale scale, const QueryVolume& volume,
                  FunctionRef<void(const Edge&)> visit) {
    if (!record.fixed || !QueryVolume{volume.bounds}.reaches(record.bounds)) return;
    const LocalQueryVolume near{record, scale, volume};
    const ChunkLayout& layout = record.tiles.layout;
    const auto search = [&](Vec2i chunk, const std::vector<Edge>& edges) {
        if (volume.is_ray && !near.reaches(layout.corner_of(chunk), layout.corner_of(chunk + Vec2i{1, 1}))) return;
        for (const Edge& edge : edges) {
            if (near.reaches(edge.from, edge.to)) visit(edge);
        }
    };
    record.tiles.chunks.each_in(layout.chunk_at(near.min()), layout.chunk_at(near.max()), search);
}

EdgeFixture::EdgeFixture() {
    m_shape = &shape_;
    m_proxies = &proxy_;
    proxy_.fixture = this;
    m_isSensor = false;
}

bool EdgeFixture::set_edge(const TileColliderRecord& tiles, const Edge& edge, UnitScale scale) {
    const b2FixtureDef def = fixture_def_of(tiles.material);
    edge_ = edge;
    m_body = tiles.fixed;
    m_friction = def.friction;
    m_restitution = def.restitution;
    m_restitutionThreshold = def.restitutionThreshold;
    m_userData.pointer = bits_of(tiles, edge) | edge_fixture_bit;
    return shape_edge(edge, scale, shape_);
}

void TileContacts::apply_changes() {
    if (!std::exchange(has_changed_, false)) return;
    update_bounds();
    const b2BroadPhase& broad_phase = broad_phase_of(space_.box2d);
    drop_unless([&](const TileColliderRecord& tiles, const EdgeFixture& fixture) {
        bool found = false;
        each_edge_of(tiles, space_.scale(), {broad_phase.GetFatAABB(fixture.proxy_.proxyId)},
                     [&](const Edge& edge) { found |= edge == fixture.edge() || edge.reversed() == fixture.edge(); });
        return found;
    });
    forget_cover();
    cover_bodies(true);
}

void TileContacts::update_bounds() {
    for (TileColliderRecord& record : space_.tile_colliders) {
        if (record.fixed) record.bounds = bounds_of(record.tiles, record.fixed->GetTransform(), space_.scale());
    }
}

void TileContacts::drop_far_edges() {
    const b2BroadPhase& broad_phase = broad_phase_of(space_.box2d);
    drop_unless([&](const TileColliderRecord& tiles, const EdgeFixture& fixture) {
        const LocalQueryVolume near{tiles, space_.scale(), {broad_phase.GetFatAABB(fixture.proxy_.proxyId)}};
        return near.reaches(fixture.edge().from, fixture.edge().to);
    });
}

void TileContacts::drop_unless(FunctionRef<bool(const TileColliderRecord&, const EdgeFixture&)> keep) {
    for (const TileColliderRecord& tiles : space_.tile_colliders) {
        for (b2ContactEdge* link = tiles.fixed ? tiles.fixed->GetContactList() : nullptr; link;) {
            b2Contact* contact = std::exchange(link, link->next)->contact;
            if ((bits_of(*contact->GetFixtureA()) & edge_fixture_bit) == 0) continue;
            auto& fixture = static_cast<EdgeFixture&>(*contact->GetFixtureA());
            fixture.in_use_ = keep(tiles, fixture);
            if (!fixture.in_use_) world_contacts(space_.box2d).Destroy(contact);
        }
    }
    // Box2D destroys some contacts without a callback, so every fixture that was not just seen is spare.
    std::erase_if(taken_, [&](EdgeFixture* fixture) {
        if (std::exchange(fixture->in_use_, false)) return false;
        spare_.push_back(fixture);
        return true;
    });
}

void TileContacts::cover_bodies(bool wake) {
    if (space_.tile_colliders.size() == 0) return;
    b2BroadPhase& broad_phase = broad_phase_of(space_.box2d);
    covered_.resize(static_cast<std::size_t>(tree_capacity(phase_tree(broad_phase))), nowhere());
    for (const BodyRecord& record : space_.bodies) {
        if (!record.has_solid || record.body.type != BodyType::dynamic) continue;
        each_solid_proxy(*record.box2d_body, [&](b2FixtureProxy& piece) {
            const b2AABB& bounds = broad_phase.GetFatAABB(piece.proxyId);
            b2AABB& covered = covered_[static_cast<std::size_t>(piece.proxyId)];
            if (covered.lowerBound == bounds.lowerBound && covered.upperBound == bounds.upperBound) return;
            covered = bounds;
            cover(piece, bounds, wake);
        });
    }
}

void TileContacts::cover_sweep(b2Body& body) {
    if (space_.tile_colliders.size() == 0 || body.GetType() != b2_dynamicBody) return;
    b2Transform start;
    body_sweep(body).GetTransform(&start, 0);
    each_solid_proxy(body, [&](b2FixtureProxy& piece) {
        const PlacedShape now = placed_shape(*piece.fixture, 0);
        b2AABB swept = now.bounds();
        swept.Combine(PlacedShape{now.shape, 0, start}.bounds());
        if (!broad_phase_of(space_.box2d).GetFatAABB(piece.proxyId).Contains(swept)) cover(piece, swept, false);
    });
}

void TileContacts::forget_cover(b2Body& body) {
    each_solid_proxy(body, [&](const b2FixtureProxy& piece) {
        if (piece.proxyId < std::ssize(covered_)) covered_[static_cast<std::size_t>(piece.proxyId)] = nowhere();
    });
}

void TileContacts::cover(b2FixtureProxy& piece, const b2AABB& bounds, bool wake) {
    const Collider& collider = space_.collider_of(*piece.fixture);
    for (const TileColliderRecord& tiles : space_.tile_colliders) {
        if (!layers_match(collider, tiles.material)) continue;
        each_edge_of(tiles, space_.scale(), {bounds}, [&](const Edge& edge) {
            for (const Edge& side : {edge, edge.reversed()}) {
                if (has_contact(*piece.fixture, *tiles.fixed, side) || !add(tiles, side, piece)) continue;
                if (wake) piece.fixture->GetBody()->SetAwake(true);
            }
        });
    }
}

bool TileContacts::add(const TileColliderRecord& tiles, const Edge& edge, b2FixtureProxy& piece) {
    if (spare_.empty()) {
        // The pool doubles, or each new peak would allocate.
        for (std::size_t more = fixtures_.size() + 16; more > 0; --more) spare_.push_back(&fixtures_.emplace_back());
        spare_.reserve(fixtures_.size());
        taken_.reserve(fixtures_.size());
    }
    EdgeFixture& fixture = *spare_.back();
    fixture.proxy_.proxyId = piece.proxyId;
    if (!fixture.set_edge(tiles, edge, space_.scale()) || !add_new_contact(space_.box2d, fixture.proxy_, piece)) {
        return false;
    }
    taken_.push_back(&fixture);
    spare_.pop_back();
    return true;
}

void TileContacts::reset() {
    spare_.insert(spare_.end(), taken_.begin(), taken_.end());
    taken_.clear();
    has_changed_ = false;
    forget_cover();
}

} // namespace reprise::physics
