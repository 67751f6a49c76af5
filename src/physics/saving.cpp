#include "physics/box2d_state.hpp"
#include "physics/mirror.hpp"
#include "physics/solver.hpp"

#include <algorithm>
#include <bit>

namespace reprise::physics {
namespace {

/// Box2D lists its bodies and joints newest first.
template <class Item, class Record>
void save_order(Item* newest, const Roster<Record>& roster, std::vector<std::uint32_t>& order) {
    order.resize(roster.size());
    for (auto place = order.rbegin(); place != order.rend(); ++place, newest = newest->GetNext()) {
        *place = roster.slot_of(newest->GetUserData().pointer);
    }
}

/// Lists colliders, leaving out one that is among the last few, so that a crowd costs no more than its breeds. While
/// the list comes out as it was, it stays shared with the snapshots that have it.
class ColliderList {
public:
    explicit ColliderList(detail::Shared<std::vector<Collider>>& list) : list_(list) {}

    std::uint32_t place_of(const Collider& collider) {
        const std::vector<Collider>& listed = *list_;
        const std::uint32_t remembered = has_points(collider) ? 0 : 8;
        for (std::uint32_t place = size_; place > 0 && size_ - place < remembered; --place) {
            if (is_identical(listed[place - 1], collider)) return place - 1;
        }
        if (size_ == listed.size()) {
            list_.edit().push_back(collider);
        } else if (!is_identical(listed[size_], collider)) {
            list_.edit()[size_] = collider;
        }
        return size_++;
    }
    void finish() {
        if (size_ != list_->size()) list_.edit().resize(size_);
    }

private:
    detail::Shared<std::vector<Collider>>& list_;
    std::uint32_t size_ = 0;
};

void save_colliders(const Mirror& mirror, SavedSolver& saved, Workings& workings) {
    workings.collider_places.clear();
    ColliderList colliders{saved.colliders};
    for (const BodyRecord& record : mirror.bodies) {
        for (int index = 0; index < record.collider_count(); ++index) {
            workings.collider_places.push_back(colliders.place_of(record.collider(index)));
        }
    }
    colliders.finish();
}

void save_bodies(Mirror& mirror, SavedSolver& saved, Workings& workings) {
    saved.bodies.clear();
    saved.placements.clear();
    workings.bodies.clear();
    for (const BodyRecord& record : mirror.bodies) {
        saved.bodies.push_back(record.body);
        if (record.placement != Placement{}) saved.placements.push_back({record.entity, record.placement});
        // A fixed body is found gliding only after a tick that threw.
        const bool glides = record.glides && record.body.type == BodyType::kinematic;
        workings.bodies.push_back({record.entity, record.position, record.rotation, glides, record.single.has_value(),
                                   static_cast<std::uint32_t>(record.collider_count()), save_motion(*record.solid)});
    }
    saved.terrains.clear();
    for (const TerrainRecord& record : mirror.terrains) saved.terrains.push_back({record.entity, record.terrain});
    if (!mirror.colliders_changed) return;
    save_colliders(mirror, saved, workings);
    save_order(mirror.box2d.GetBodyList(), mirror.bodies, workings.body_order);
    mirror.colliders_changed = false;
}

void save_joints(Mirror& mirror, SavedSolver& saved, Workings& workings) {
    saved.joints.clear();
    workings.joints.clear();
    for (const JointRecord& record : mirror.joints) {
        saved.joints.push_back(record.joint);
        workings.joints.push_back({record.entity, save_impulses(*record.link)});
    }
    save_order(mirror.box2d.GetJointList(), mirror.joints, workings.joint_order);
}

SavedEdge saved_edge_of(EdgeFixture& fixture) {
    const auto index = static_cast<std::uint32_t>(fixture.GetBody()->GetUserData().pointer);
    const Edge& edge = fixture.edge();
    return {index, edge.before, edge.from, edge.to, edge.after, edge.one_way ? 1U : 0U};
}

template <class Plain>
bool same_bits(const Plain& a, const Plain& b) {
    using Words = std::array<std::uint32_t, sizeof(Plain) / sizeof(std::uint32_t)>;
    return std::bit_cast<Words>(a) == std::bit_cast<Words>(b);
}

std::span<const Vec2> points_of(const Collider& collider) {
    if (const auto* polygon = std::get_if<Polygon>(&collider.shape)) return polygon->points;
    if (const auto* chain = std::get_if<Chain>(&collider.shape)) return chain->points;
    return {};
}

} // namespace

bool is_identical(const Collider& a, const Collider& b) {
    // A size is never 0.
    return a == b && same_bits(a.offset, b.offset) && same_bits(a.rotation, b.rotation) &&
           same_bits(a.friction, b.friction) && same_bits(a.bounce, b.bounce) &&
           std::ranges::equal(points_of(a), points_of(b), same_bits<Vec2>);
}

void save_mirror(Mirror& mirror, SavedSolver& saved, Workings& workings) {
    saved.format = saved_format;
    saved.set_aside = mirror.set_aside;
    saved.touching.resize(mirror.ledger.entries().size());
    std::ranges::transform(mirror.ledger.entries(), saved.touching.begin(), &Ledger::Entry::pair);
    saved.laws = mirror.laws;
    save_bodies(mirror, saved, workings);
    save_joints(mirror, saved, workings);
    save_tree(mirror.box2d, workings.tree);
    workings.stepping = save_stepping(mirror.box2d);
    Packer packer{workings, static_cast<std::size_t>(mirror.box2d.GetContactCount()), saved.words};
    workings.edges.clear();
    save_contacts(mirror.box2d, packer,
                  [&](b2Fixture& edge) { workings.edges.push_back(saved_edge_of(static_cast<EdgeFixture&>(edge))); });
    packer.finish(workings);
}

} // namespace reprise::physics
