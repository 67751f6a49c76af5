// A restore works on the mirror as it is, which for a load is empty. Bodies that have the saved colliders are kept, and
// the tree, the contacts and the joints are made again.
#include "core/internal.hpp"
#include "physics/box2d_state.hpp"
#include "physics/checks.hpp"
#include "physics/mirror.hpp"
#include "physics/solver.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::physics {
namespace {

template <class Record>
Record& add_saved(Roster<Record>& roster, Record record) {
    const std::size_t index = record.entity.index;
    if (index >= detail::Entities::max_count || roster.at_index(index)) fail("a saved entity is unfit");
    return roster.add(std::move(record));
}

/// Calls `visit` once for each slot of a roster, in the saved order.
template <class Visit>
void each_in_order(std::span<const std::uint32_t> order, std::size_t count, const Visit& visit) {
    if (order.size() != count) fail("a saved order has the wrong length");
    std::vector<bool> visited(count);
    for (const std::uint32_t slot : order) {
        if (slot >= count || visited[slot]) fail("a saved order does not list each place once");
        visited[slot] = true;
        visit(slot);
    }
}

/// Gives the mirror the saved bodies, slot by slot. Those after the slot are what is left of its own.
class BodyRestorer {
public:
    BodyRestorer(Mirror& mirror, const SavedSolver& saved, const Workings& workings)
        : mirror_(mirror), saved_(saved), workings_(workings), colliders_(*saved.colliders),
          places_(workings.collider_places) {}

    void restore() {
        if (saved_.bodies.size() != workings_.bodies.size()) fail("the saved bodies are not all there");
        for (const SavedTerrain& terrain : saved_.terrains) terrains_.push_back(&terrain);
        std::ranges::stable_sort(terrains_, {}, index_of);
        const std::size_t count = saved_.bodies.size();
        for (std::size_t slot = 0; slot < count; ++slot) restore_slot(slot);
        while (mirror_.bodies.size() > count) remove_body(mirror_, mirror_.bodies[mirror_.bodies.size() - 1]);
        each_in_order(workings_.body_order, count,
                      [&](std::size_t slot) { make_newest(mirror_.box2d, *mirror_.bodies[slot].solid); });
        restore_terrains();
        restore_placements();
    }

private:
    static std::uint32_t index_of(const SavedTerrain* terrain) { return terrain->entity.index; }

    const Terrain* terrain_of(Entity entity) const {
        const auto found = std::ranges::lower_bound(terrains_, entity.index, {}, index_of);
        return found != terrains_.end() && (*found)->entity == entity ? &(*found)->terrain : nullptr;
    }

    std::span<const std::uint32_t> take_places(const SavedBody& body) {
        if (body.colliders > places_.size()) fail("a saved body lacks its colliders");
        const std::span<const std::uint32_t> own = places_.first(body.colliders);
        places_ = places_.subspan(body.colliders);
        for (const std::uint32_t place : own) {
            if (place >= colliders_.size()) fail("a saved collider is not there");
            if (place < unused_ && has_points(colliders_[place])) fail("a saved outline is used twice");
            unused_ = std::max(unused_, place + 1);
        }
        return own;
    }

    bool has_colliders(const BodyRecord& record, const SavedBody& body, std::span<const std::uint32_t> places) const {
        if (record.single.has_value() != (body.has_single != 0) || record.collider_count() != std::ssize(places)) {
            return false;
        }
        int index = 0;
        return std::ranges::all_of(
            places, [&](std::uint32_t place) { return is_identical(record.collider(index++), colliders_[place]); });
    }

    BodyRecord& build(const SavedBody& body, const Body& component, std::span<const std::uint32_t> places) {
        BodyRecord record{body.entity, body.position, body.rotation, component};
        for (const std::uint32_t place : places) {
            if (body.has_single != 0 && !record.single) {
                record.single = colliders_[place];
            } else {
                record.several.push_back(colliders_[place]);
            }
        }
        BodyRecord& added = add_saved(mirror_.bodies, std::move(record));
        build_body(mirror_, added, terrain_of(body.entity), false);
        return added;
    }

    void restore_slot(std::size_t slot) {
        const SavedBody& body = workings_.bodies[slot];
        const Body& component = saved_.bodies[slot];
        if (body.glides != 0 && component.type != BodyType::kinematic) fail("a saved body cannot glide");
        const std::span<const std::uint32_t> places = take_places(body);
        BodyRecord* record = mirror_.bodies.at_index(body.entity.index);
        if (record && mirror_.bodies.slot_of(body.entity.index) < slot) fail("a saved entity has two bodies");
        if (record && record->entity == body.entity && same_build(record->body, component) &&
            has_colliders(*record, body, places) && terrain_fits(mirror_, *record, terrain_of(body.entity))) {
            check_pose(body.position, body.rotation);
            check(component);
            record->position = body.position;
            record->rotation = body.rotation;
            record->body = component;
            record->placement = {};
            // A tick that threw may have left it gliding.
            if (component.type == BodyType::fixed) set_type_in_place(*record->solid, b2_staticBody);
            set_options(*record->solid, component);
        } else {
            if (record) remove_body(mirror_, *record);
            record = &build(body, component, places);
        }
        record->glides = body.glides != 0;
        mirror_.bodies.move_to(*record, slot);
    }

    void restore_terrains() {
        if (mirror_.terrains.size() != saved_.terrains.size()) fail("a saved terrain has no body");
        for (std::size_t slot = 0; slot < saved_.terrains.size(); ++slot) {
            const SavedTerrain& saved = saved_.terrains[slot];
            TerrainRecord* record = mirror_.terrains.at_index(saved.entity.index);
            if (!record) fail("a saved terrain has no body");
            record->terrain = saved.terrain;
            mirror_.terrains.move_to(*record, slot);
        }
    }

    void restore_placements() {
        for (const auto& [entity, placement] : saved_.placements) {
            BodyRecord* record = mirror_.bodies.at_index(entity.index);
            if (!record) fail("a saved placement has no body");
            if (placement.departure) check_pose(placement.departure->position, placement.departure->rotation);
            check_pose(placement.last_glide.velocity, placement.last_glide.spin);
            record->placement = placement;
        }
    }

    Mirror& mirror_;
    const SavedSolver& saved_;
    const Workings& workings_;
    const std::vector<Collider>& colliders_;
    std::span<const std::uint32_t> places_;
    std::uint32_t unused_ = 0;
    std::vector<const SavedTerrain*> terrains_; ///< by entity
};

/// Makes the contacts, oldest first. The tree must be there, and no joint yet.
void restore_pairs(Mirror& mirror, const Workings& workings) {
    auto edge = workings.edges.rbegin();
    for (auto contact = workings.contacts.rbegin(); contact != workings.contacts.rend(); ++contact) {
        b2FixtureProxy& second = proxy_at(mirror.box2d, contact->node_b);
        if (contact->node_a != contact->node_b) {
            add_new_contact(mirror.box2d, proxy_at(mirror.box2d, contact->node_a), second);
            continue;
        }
        const TerrainRecord* terrain =
            edge == workings.edges.rend() ? nullptr : mirror.terrains.at_index(edge->entity_index);
        if (!terrain || !terrain->fixed) fail("a saved contact has no edge");
        mirror.terrain_contacts.add(*terrain, {edge->before, edge->from, edge->to, edge->after, edge->one_way != 0},
                                    second);
        ++edge;
    }
}

void restore_joints(Mirror& mirror, const SavedSolver& saved, const Workings& workings) {
    if (saved.joints.size() != workings.joints.size()) fail("the saved joints are not all there");
    for (const SavedJoint& joint : workings.joints) {
        add_saved(mirror.joints, JointRecord{joint.entity, saved.joints[mirror.joints.size()]});
    }
    each_in_order(workings.joint_order, mirror.joints.size(), [&](std::size_t slot) {
        build_joint(mirror, mirror.joints[slot]);
        restore_impulses(*mirror.joints[slot].link, workings.joints[slot].impulses);
    });
}

void count_touching_pieces(Mirror& mirror) {
    for (b2Contact* contact = mirror.box2d.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching()) continue;
        const Pair pair = pair_of(mirror, *contact->GetFixtureA(), *contact->GetFixtureB());
        if (pair.kind == PairKind::solid && !mirror.ledger.count(pair, 1)) fail("a saved contact never began");
    }
}

} // namespace

void restore_mirror(Mirror& mirror, const SavedSolver& saved, Workings& workings) {
    const bool is_first_format = saved.format == first_saved_format;
    if ((saved.format != saved_format && !is_first_format) || saved.set_aside) {
        fail("the solver was saved in another format");
    }
    (is_first_format ? unpack_first_format : unpack)(saved.words, workings);
    mirror.set_laws(saved.laws);
    mirror.set_aside = false;
    mirror.sensors.invalidate();
    mirror.ledger.reset(saved.touching);
    empty_for_restore(mirror.box2d);
    mirror.joints.clear();
    mirror.start_positions.clear();
    mirror.terrain_contacts.reset();

    BodyRestorer{mirror, saved, workings}.restore();
    restore_tree(mirror.box2d, workings.tree, is_first_format);
    mirror.stepper.note_touched_proxies();
    restore_pairs(mirror, workings);
    if (is_first_format) unlist_sensors(mirror.box2d);
    restore_joints(mirror, saved, workings);
    restore_contacts(mirror.box2d, workings.contacts, workings.manifolds);
    // Last, since making joints wakes bodies.
    for (std::size_t slot = 0; slot < workings.bodies.size(); ++slot) {
        restore_motion(*mirror.bodies[slot].solid, workings.bodies[slot].motion);
    }
    mirror.terrain_contacts.measure_terrains();
    restore_stepping(mirror.box2d, workings.stepping);
    count_touching_pieces(mirror);
}

} // namespace reprise::physics
