#include "physics/solver.hpp"

#include "core/fail.hpp"
#include "physics/box2d_state.hpp"
#include "physics/checks.hpp"
#include "physics/mirror.hpp"

#include <algorithm>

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

void save_bodies(Mirror& mirror, SavedSolver& saved) {
    saved.bodies.clear();
    std::size_t colliders = 0;
    for (const BodyRecord& record : mirror.bodies) {
        saved.bodies.push_back({record.entity, record.position, record.rotation, record.body, record.glides,
                                record.single.has_value(), static_cast<std::uint32_t>(record.collider_count()),
                                save_motion(*record.solid)});
        for (int index = 0; index < record.collider_count(); ++index) {
            // Assigning over the last save's colliders keeps the memory of their points.
            if (colliders == saved.colliders.size()) saved.colliders.emplace_back();
            saved.colliders[colliders++] = record.collider(index);
        }
    }
    saved.colliders.resize(colliders);
    save_order(mirror.box2d.GetBodyList(), mirror.bodies, saved.body_order);
}

void save_joints(Mirror& mirror, SavedSolver& saved) {
    saved.joints.clear();
    for (const JointRecord& record : mirror.joints) {
        saved.joints.push_back({record.entity, record.joint, save_impulses(*record.link)});
    }
    save_order(mirror.box2d.GetJointList(), mirror.joints, saved.joint_order);
}

template <class Record>
void add_saved(Roster<Record>& roster, Record record) {
    constexpr std::uint32_t most_entities = 1 << 24;
    if (record.entity.index >= most_entities || roster.at_index(record.entity.index)) fail("a saved entity is unfit");
    roster.add(std::move(record));
}

/// Calls `build` once for each record, in the saved order.
template <class Record, class Build>
void build_in_order(Roster<Record>& roster, std::span<const std::uint32_t> order, const Build& build) {
    if (order.size() != roster.size()) fail("a saved order has the wrong length");
    std::vector<bool> built(order.size());
    for (const std::uint32_t slot : order) {
        if (slot >= built.size() || built[slot]) fail("a saved order does not list each place once");
        built[slot] = true;
        build(roster[slot], slot);
    }
}

void restore_bodies(Mirror& mirror, const SavedSolver& saved) {
    std::span<const Collider> colliders = saved.colliders;
    mirror.bodies.reserve(saved.bodies.size());
    for (const SavedBody& body : saved.bodies) {
        const std::size_t singles = body.has_single ? 1 : 0;
        if (body.colliders > colliders.size() || body.colliders < singles) fail("a saved body lacks its colliders");
        if (body.glides && body.body.type != BodyType::kinematic) fail("a saved body cannot glide");
        BodyRecord record{body.entity, body.position, body.rotation, body.body, body.glides};
        if (body.has_single) record.single = colliders.front();
        const std::span<const Collider> several = colliders.first(body.colliders).subspan(singles);
        record.several.assign(several.begin(), several.end());
        colliders = colliders.subspan(body.colliders);
        add_saved(mirror.bodies, std::move(record));
    }
    build_in_order(mirror.bodies, saved.body_order,
                   [&](BodyRecord& record, std::size_t) { build_body(mirror, record, false); });
}

void restore_joints(Mirror& mirror, const SavedSolver& saved) {
    for (const SavedJoint& joint : saved.joints) add_saved(mirror.joints, JointRecord{joint.entity, joint.joint});
    build_in_order(mirror.joints, saved.joint_order, [&](JointRecord& record, std::size_t slot) {
        build_joint(mirror, record);
        restore_impulses(*record.link, saved.joints[slot].impulses);
    });
}

void count_touching_pieces(Mirror& mirror) {
    for (b2Contact* contact = mirror.box2d.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching()) continue;
        const Pair pair = pair_of(mirror, *contact->GetFixtureA(), *contact->GetFixtureB());
        if (pair.kind == PairKind::solid && !mirror.ledger.count(pair, 1)) fail("a saved contact never began");
    }
}

void restore_exactly(Mirror& mirror, const SavedSolver& saved) {
    if (saved.format != saved_format) fail("the solver was saved in another format");
    check(saved.laws);
    mirror.laws = saved.laws;
    mirror.box2d.SetGravity(mirror.scale().metres(saved.laws.gravity));
    restore_bodies(mirror, saved);
    restore_tree(mirror.box2d, saved.tree);
    restore_pairs(mirror.box2d, saved.contacts);
    restore_joints(mirror, saved);
    restore_contacts(mirror.box2d, saved.contacts);
    // Last, since making joints wakes bodies.
    for (std::size_t slot = 0; slot < saved.bodies.size(); ++slot) {
        restore_motion(*mirror.bodies[slot].solid, saved.bodies[slot].motion);
    }
    restore_stepping(mirror.box2d, saved);
    count_touching_pieces(mirror);
}

} // namespace

Solver::Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solver::Solver(const SavedSolver& saved) {
    if (saved.format.empty() && saved.touching.empty()) return;
    made().ledger.reset(saved.touching);
    try {
        restore_exactly(*mirror_, saved);
    } catch (const Error&) {
        mirror_.reset();
        made().ledger.reset(saved.touching);
    }
}

Mirror& Solver::made() {
    if (!mirror_) mirror_ = std::make_unique<Mirror>();
    return *mirror_;
}

const SavedSolver& Solver::saved() const {
    if (!mirror_) return saved_;
    saved_.format = saved_format;
    saved_.touching.clear();
    for (const Ledger::Entry& entry : mirror_->ledger.entries()) saved_.touching.push_back(entry.pair);
    saved_.laws = mirror_->laws;
    save_bodies(*mirror_, saved_);
    save_joints(*mirror_, saved_);
    save_tree(mirror_->box2d, saved_.tree);
    save_contacts(mirror_->box2d, saved_.contacts);
    save_stepping(mirror_->box2d, saved_);
    return saved_;
}

} // namespace reprise::physics
