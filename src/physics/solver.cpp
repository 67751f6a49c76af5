#include "physics/solver.hpp"

#include "core/fail.hpp"
#include "physics/box2d_state.hpp"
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

bool has_points(const Collider& collider) {
    return std::holds_alternative<Polygon>(collider.shape) || std::holds_alternative<Chain>(collider.shape);
}

/// Lists colliders, leaving out one that is among the last few, so that a crowd costs no more than its breeds. One that
/// `has_points` is never shared, or a short file could have a long chain built a million times.
class ColliderList {
public:
    explicit ColliderList(std::vector<Collider>& list) : list_(list) {}

    std::uint32_t place_of(const Collider& collider) {
        const std::uint32_t remembered = has_points(collider) ? 0 : 8;
        for (std::uint32_t place = size_; place > 0 && size_ - place < remembered; --place) {
            if (list_[place - 1] == collider) return place - 1;
        }
        // Assigning over the last save's colliders keeps the memory of their points.
        if (size_ == list_.size()) list_.emplace_back();
        list_[size_] = collider;
        return size_++;
    }
    void finish() { list_.resize(size_); }

private:
    std::vector<Collider>& list_;
    std::uint32_t size_ = 0;
};

void save_bodies(Mirror& mirror, SavedSolver& saved, Workings& workings) {
    saved.bodies.clear();
    workings.bodies.clear();
    workings.collider_places.clear();
    ColliderList colliders{saved.colliders};
    for (const BodyRecord& record : mirror.bodies) {
        saved.bodies.push_back(record.body);
        workings.bodies.push_back({record.entity, record.position, record.rotation, record.glides,
                                   record.single.has_value(), static_cast<std::uint32_t>(record.collider_count()),
                                   save_motion(*record.solid)});
        for (int index = 0; index < record.collider_count(); ++index) {
            workings.collider_places.push_back(colliders.place_of(record.collider(index)));
        }
    }
    colliders.finish();
    save_order(mirror.box2d.GetBodyList(), mirror.bodies, workings.body_order);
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

void restore_bodies(Mirror& mirror, const SavedSolver& saved, const Workings& workings) {
    if (saved.bodies.size() != workings.bodies.size()) fail("the saved bodies are not all there");
    std::span<const std::uint32_t> places = workings.collider_places;
    std::uint32_t unused = 0;
    mirror.bodies.reserve(saved.bodies.size());
    for (const SavedBody& body : workings.bodies) {
        BodyRecord record{body.entity, body.position, body.rotation, saved.bodies[mirror.bodies.size()],
                          body.glides != 0};
        if (record.glides && record.body.type != BodyType::kinematic) fail("a saved body cannot glide");
        if (body.colliders > places.size()) fail("a saved body lacks its colliders");
        for (const std::uint32_t place : places.first(body.colliders)) {
            if (place >= saved.colliders.size()) fail("a saved collider is not there");
            if (place < unused && has_points(saved.colliders[place])) fail("a saved outline is used twice");
            unused = std::max(unused, place + 1);
            if (body.has_single != 0 && !record.single) {
                record.single = saved.colliders[place];
            } else {
                record.several.push_back(saved.colliders[place]);
            }
        }
        places = places.subspan(body.colliders);
        add_saved(mirror.bodies, std::move(record));
    }
    build_in_order(mirror.bodies, workings.body_order,
                   [&](BodyRecord& record, std::size_t) { build_body(mirror, record, false); });
}

void restore_joints(Mirror& mirror, const SavedSolver& saved, const Workings& workings) {
    if (saved.joints.size() != workings.joints.size()) fail("the saved joints are not all there");
    for (const SavedJoint& joint : workings.joints) {
        add_saved(mirror.joints, JointRecord{joint.entity, saved.joints[mirror.joints.size()]});
    }
    build_in_order(mirror.joints, workings.joint_order, [&](JointRecord& record, std::size_t slot) {
        build_joint(mirror, record);
        restore_impulses(*record.link, workings.joints[slot].impulses);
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
    if (saved.format != saved_format || saved.set_aside) fail("the solver was saved in another format");
    mirror.set_laws(saved.laws);
    const Workings workings = unpack(saved.words);
    restore_bodies(mirror, saved, workings);
    restore_tree(mirror.box2d, workings.tree);
    restore_pairs(mirror.box2d, workings.contacts);
    restore_joints(mirror, saved, workings);
    restore_contacts(mirror.box2d, workings.contacts);
    // Last, since making joints wakes bodies.
    for (std::size_t slot = 0; slot < workings.bodies.size(); ++slot) {
        restore_motion(*mirror.bodies[slot].solid, workings.bodies[slot].motion);
    }
    restore_stepping(mirror.box2d, workings.stepping);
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
        mirror_->set_aside = true;
    }
}

bool Solver::was_set_aside() const { return mirror_ && mirror_->set_aside; }

Mirror& Solver::made() {
    if (!mirror_) mirror_ = std::make_unique<Mirror>();
    return *mirror_;
}

const SavedSolver& Solver::saved() const {
    if (!mirror_) return saved_;
    saved_.format = saved_format;
    saved_.set_aside = mirror_->set_aside;
    saved_.touching.clear();
    for (const Ledger::Entry& entry : mirror_->ledger.entries()) saved_.touching.push_back(entry.pair);
    saved_.laws = mirror_->laws;
    save_bodies(*mirror_, saved_, workings_);
    save_joints(*mirror_, saved_, workings_);
    save_tree(mirror_->box2d, workings_.tree);
    save_contacts(mirror_->box2d, workings_.contacts);
    workings_.stepping = save_stepping(mirror_->box2d);
    pack(workings_, saved_.words);
    return saved_;
}

} // namespace reprise::physics
