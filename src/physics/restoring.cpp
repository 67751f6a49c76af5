// A restore works on the existing space, which for a load is empty. Bodies that have the saved colliders are reused,
// and the tree, the contacts and the joints are rebuilt.
#include "core/internal.hpp"
#include "physics/box2d_state.hpp"
#include "physics/checks.hpp"
#include "physics/solver.hpp"
#include "physics/space.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::physics {
namespace {

template <class Record>
Record& add_saved(SparseSet<Record>& records, Record record) {
    const std::size_t index = record.entity.index;
    if (index >= detail::Entities::max_count || records.at_index(index)) fail("a saved entity is invalid");
    return records.add(std::move(record));
}

/// Calls `visit` once for each slot of a sparse set, in the saved order.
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

/// Restores the bodies slot by slot. The records after the current slot are what is left of the old ones.
class BodyRestorer {
public:
    BodyRestorer(PhysicsSpace& space, const SavedSolver& saved, const SolverState& state)
        : space_(space), saved_(saved), state_(state), colliders_(*saved.colliders), places_(state.collider_indices) {}

    void restore() {
        if (saved_.bodies.size() != state_.bodies.size()) fail("the saved bodies are not all there");
        for (const SavedTileCollider& tiles : saved_.tile_colliders) tile_colliders_.push_back(&tiles);
        std::ranges::stable_sort(tile_colliders_, {}, index_of);
        const std::size_t count = saved_.bodies.size();
        for (std::size_t slot = 0; slot < count; ++slot) restore_slot(slot);
        while (space_.bodies.size() > count) remove_body(space_, space_.bodies[space_.bodies.size() - 1]);
        each_in_order(state_.body_order, count,
                      [&](std::size_t slot) { make_newest(space_.box2d, *space_.bodies[slot].box2d_body); });
        restore_tile_colliders();
        restore_move_states();
    }

private:
    static std::uint32_t index_of(const SavedTileCollider* tiles) { return tiles->entity.index; }

    const TileCollider* tiles_of(Entity entity) const {
        const auto found = std::ranges::lower_bound(tile_colliders_, entity.index, {}, index_of);
        return found != tile_colliders_.end() && (*found)->entity == entity ? &(*found)->tiles : nullptr;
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
        BodyRecord& added = add_saved(space_.bodies, std::move(record));
        build_body(space_, added, tiles_of(body.entity), false);
        return added;
    }

    void restore_slot(std::size_t slot) {
        const SavedBody& body = state_.bodies[slot];
        const Body& component = saved_.bodies[slot];
        if (body.glides != 0 && component.type != BodyType::kinematic) fail("a saved body cannot glide");
        const std::span<const std::uint32_t> places = take_places(body);
        BodyRecord* record = space_.bodies.at_index(body.entity.index);
        if (record && space_.bodies.slot_of(body.entity.index) < slot) fail("a saved entity has two bodies");
        if (record && record->entity == body.entity && same_build(record->body, component) &&
            has_colliders(*record, body, places) && tiles_match(space_, *record, tiles_of(body.entity))) {
            check_pose(body.position, body.rotation);
            check(component);
            record->position = body.position;
            record->rotation = body.rotation;
            record->body = component;
            record->move_state = {};
            // A tick that threw may have left it gliding.
            if (component.type == BodyType::fixed) set_type_in_place(*record->box2d_body, b2_staticBody);
            set_options(*record->box2d_body, component);
        } else {
            if (record) remove_body(space_, *record);
            record = &build(body, component, places);
        }
        record->glides = body.glides != 0;
        space_.bodies.move_to(*record, slot);
    }

    void restore_tile_colliders() {
        if (space_.tile_colliders.size() != saved_.tile_colliders.size()) fail("a saved tile collider has no body");
        for (std::size_t slot = 0; slot < saved_.tile_colliders.size(); ++slot) {
            const SavedTileCollider& saved = saved_.tile_colliders[slot];
            TileColliderRecord* record = space_.tile_colliders.at_index(saved.entity.index);
            if (!record) fail("a saved tile collider has no body");
            record->tiles = saved.tiles;
            space_.tile_colliders.move_to(*record, slot);
        }
    }

    void restore_move_states() {
        for (const auto& [entity, move_state] : saved_.move_states) {
            BodyRecord* record = space_.bodies.at_index(entity.index);
            if (!record) fail("a saved move state has no body");
            if (move_state.departure) check_pose(move_state.departure->position, move_state.departure->rotation);
            check_pose(move_state.last_glide.velocity, move_state.last_glide.spin);
            record->move_state = move_state;
        }
    }

    PhysicsSpace& space_;
    const SavedSolver& saved_;
    const SolverState& state_;
    const std::vector<Collider>& colliders_;
    std::span<const std::uint32_t> places_;
    std::uint32_t unused_ = 0;
    std::vector<const SavedTileCollider*> tile_colliders_; ///< by entity
};

/// Makes the contacts, oldest first. The tree must be there, and no joint yet.
void restore_pairs(PhysicsSpace& space, const SolverState& state) {
    auto edge = state.edges.rbegin();
    for (auto contact = state.contacts.rbegin(); contact != state.contacts.rend(); ++contact) {
        b2FixtureProxy& second = proxy_at(space.box2d, contact->node_b);
        if (contact->node_a != contact->node_b) {
            add_new_contact(space.box2d, proxy_at(space.box2d, contact->node_a), second);
            continue;
        }
        const TileColliderRecord* tiles =
            edge == state.edges.rend() ? nullptr : space.tile_colliders.at_index(edge->entity_index);
        if (!tiles || !tiles->fixed) fail("a saved contact has no edge");
        space.tile_contacts.add(*tiles, {edge->before, edge->from, edge->to, edge->after, edge->one_way != 0}, second);
        ++edge;
    }
}

void restore_joints(PhysicsSpace& space, const SavedSolver& saved, const SolverState& state) {
    if (saved.joints.size() != state.joints.size()) fail("the saved joints are not all there");
    for (const SavedJoint& joint : state.joints) {
        add_saved(space.joints, JointRecord{joint.entity, saved.joints[space.joints.size()]});
    }
    each_in_order(state.joint_order, space.joints.size(), [&](std::size_t slot) {
        build_joint(space, space.joints[slot]);
        restore_impulses(*space.joints[slot].box2d_joint, state.joints[slot].impulses);
    });
}

void count_touching_pieces(PhysicsSpace& space) {
    for (b2Contact* contact = space.box2d.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching()) continue;
        const Pair pair = pair_of(space, *contact->GetFixtureA(), *contact->GetFixtureB());
        if (pair.kind == PairKind::solid && !space.tracker.count(pair, 1)) fail("a saved contact never began");
    }
}

} // namespace

void restore_space(PhysicsSpace& space, const SavedSolver& saved, SolverState& state) {
    const bool is_first_format = saved.format == first_saved_format;
    if ((saved.format != saved_format && !is_first_format) || saved.set_aside) {
        fail("the solver was saved in another format");
    }
    (is_first_format ? unpack_first_format : unpack)(saved.words, state);
    space.set_settings(saved.laws);
    space.needs_rebuild = false;
    space.sensors.invalidate();
    space.tracker.reset(saved.touching);
    empty_for_restore(space.box2d);
    space.joints.clear();
    space.start_positions.clear();
    space.tile_contacts.reset();

    BodyRestorer{space, saved, state}.restore();
    restore_tree(space.box2d, state.tree, is_first_format);
    space.stepper.mark_touched_proxies();
    restore_pairs(space, state);
    if (is_first_format) unlist_sensors(space.box2d);
    restore_joints(space, saved, state);
    restore_contacts(space.box2d, state.contacts, state.manifolds);
    // Last, since making joints wakes bodies.
    for (std::size_t slot = 0; slot < state.bodies.size(); ++slot) {
        restore_motion(*space.bodies[slot].box2d_body, state.bodies[slot].motion);
    }
    space.tile_contacts.update_bounds();
    restore_stepping(space.box2d, state.stepping);
    count_touching_pieces(space);
}

} // namespace reprise::physics
