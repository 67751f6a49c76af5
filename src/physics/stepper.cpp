#include "physics/stepper.hpp"

#include "physics/box2d_private.hpp"
#include "physics/space.hpp"

#include <algorithm>
#include <utility>

namespace reprise::physics {
namespace {

constexpr int velocity_iterations = 8, position_iterations = 3;

/// Puts `older` at the end of the list that starts at `newer`. Either may be empty.
b2ContactEdge* joined(b2ContactEdge* newer, b2ContactEdge* older) {
    if (!newer || !older) return newer ? newer : older;
    b2ContactEdge* last = newer;
    while (last->next) last = last->next;
    last->next = older;
    older->prev = last;
    return newer;
}

bool is_same_pair(const b2Contact& a, const b2Contact& b) {
    const std::pair first{a.GetFixtureA(), a.GetChildIndexA()}, second{a.GetFixtureB(), a.GetChildIndexB()};
    const std::pair other_first{b.GetFixtureA(), b.GetChildIndexA()}, other_second{b.GetFixtureB(), b.GetChildIndexB()};
    return (first == other_first && second == other_second) || (first == other_second && second == other_first);
}

/// A duplicate is in the lists of both bodies, so the search ends with the shorter.
bool has_duplicate(b2Contact& contact) {
    const b2ContactEdge* of_a = contact.GetFixtureA()->GetBody()->GetContactList();
    const b2ContactEdge* of_b = contact.GetFixtureB()->GetBody()->GetContactList();
    for (; of_a && of_b; of_a = of_a->next, of_b = of_b->next) {
        for (const b2Contact* other : {of_a->contact, of_b->contact}) {
            if (other != &contact && is_same_pair(*other, contact)) return true;
        }
    }
    return false;
}

/// What `b2Island::Solve` does to a body that is alone and has no force on it.
void integrate_alone(b2Body& body, b2Vec2 gravity, float seconds) {
    b2Vec2& velocity = body_velocity(body);
    float& spin = body_spin(body);
    if (body.GetType() == b2_dynamicBody) {
        velocity += seconds * body_inverse_mass(body) * (body.GetGravityScale() * body.GetMass() * gravity);
        velocity *= 1 / (1 + seconds * body.GetLinearDamping());
        spin *= 1 / (1 + seconds * body.GetAngularDamping());
    }
    if (const b2Vec2 move = seconds * velocity; b2Dot(move, move) > b2_maxTranslationSquared) {
        velocity *= b2_maxTranslation / move.Length();
    }
    if (const float turn = seconds * spin; turn * turn > b2_maxRotationSquared) spin *= b2_maxRotation / b2Abs(turn);

    b2Sweep& sweep = body_sweep(body);
    b2Transform& transform = body_transform(body);
    sweep.c0 = sweep.c;
    sweep.a0 = sweep.a;
    sweep.c += seconds * velocity;
    sweep.a += seconds * spin;
    if (sweep.a != sweep.a0) transform.q.Set(sweep.a);
    transform.p = sweep.c - b2Mul(transform.q, sweep.localCenter);

    const bool rests = body.IsSleepingAllowed() &&
                       !(spin * spin > b2_angularSleepTolerance * b2_angularSleepTolerance) &&
                       !(b2Dot(velocity, velocity) > b2_linearSleepTolerance * b2_linearSleepTolerance);
    body_rest(body) = rests ? body_rest(body) + seconds : 0;
    if (body_rest(body) >= b2_timeToSleep) body.SetAwake(false);
}

} // namespace

void Stepper::step(float seconds) {
    b2World& world = space_.box2d;
    b2ContactManager& contacts = world_contacts(world);
    if (std::exchange(world_has_new_pieces(world), false)) {
        begin_pairing();
        contacts.FindNewContacts();
        end_pairing();
    }
    space_.tile_contacts.drop_far_edges();
    space_.tile_contacts.cover_bodies();
    contacts.Collide();
    if (!(seconds > 0)) return;

    // Box2D scales the warm-starting impulses up for a longer step, as if they were steady forces. A hit in slow motion
    // would then come back many times over, so the ratio is kept from exceeding 1.
    const b2TimeStep time{.dt = seconds,
                          .inv_dt = 1 / seconds,
                          .dtRatio = std::min(world_last_rate(world), 1 / seconds) * seconds,
                          .velocityIterations = velocity_iterations,
                          .positionIterations = position_iterations,
                          .warmStarting = true};
    wake_motors(space_);
    begin_pairing();
    walls_.clear();
    for (BodyRecord& record : space_.bodies) {
        b2Body& body = *record.box2d_body;
        if (world.GetContinuousPhysics() && (record.has_solid || record.has_tiles)) {
            record.before_step = body.GetTransform();
            if (is_wall(body)) walls_.push_back(&body);
        }
        if (body.GetType() == b2_staticBody) {
            // Islands end at a static body, so they do not need its list.
            hide_contacts_if_many(body);
            continue;
        }
        if (record.has_tiles && record.body.type == BodyType::fixed) space_.tile_contacts.mark_changed();
        if (record.glides) space_.platforms.add_platform(record);
        const bool alone = !can_push(record);
        set_listed(body, !alone);
        if (alone && body.IsAwake()) integrate_alone(body, world.GetGravity(), seconds);
    }
    space_.platforms.before_solving(seconds);
    solve_islands(world, time);
    end_pairing();
    space_.tile_contacts.apply_changes();
    space_.tile_contacts.cover_bodies();

    if (world.GetContinuousPhysics()) {
        phase_ = Phase::impacts;
        solve_impacts(world, time);
        phase_ = Phase::other;
        for (b2Body* wall : walls_) keep_out_of_wall(space_, *wall);
    }
    space_.platforms.after_solving();
    world_last_rate(world) = time.inv_dt;
}

void Stepper::destroy(b2Body& body) {
    b2BroadPhase& broad_phase = broad_phase_of(space_.box2d);
    bool may_be_waiting = has_touched_proxies_;
    for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        for (int child = 0; child < fixture_proxy_count(*fixture); ++child) {
            may_be_waiting |= phase_tree(broad_phase).WasMoved(fixture_proxies(*fixture)[child].proxyId);
        }
    }
    const int32 waiting = phase_move_count(broad_phase);
    if (!may_be_waiting) phase_move_count(broad_phase) = 0;
    space_.box2d.DestroyBody(&body);
    phase_move_count(broad_phase) = waiting;
}

void Stepper::before_new_contact(b2Body& searched) {
    if (phase_ == Phase::pairing) hide_contacts_if_many(searched);
}

// An impact sends a body on along a new way, and Box2D looks for what is in that way before it returns.
void Stepper::after_solving(b2Contact& contact) {
    if (phase_ != Phase::impacts) return;
    space_.tile_contacts.cover_sweep(*contact.GetFixtureA()->GetBody());
    space_.tile_contacts.cover_sweep(*contact.GetFixtureB()->GetBody());
}

void Stepper::begin_pairing() {
    phase_ = Phase::pairing;
    newest_before_pairing_ = space_.box2d.GetContactList();
}

void Stepper::end_pairing() {
    phase_ = Phase::other;
    has_touched_proxies_ = false;
    if (hidden_.empty()) return;
    for (BodyRecord* record : hidden_) {
        b2ContactEdge*& list = body_contacts(*record->box2d_body);
        list = joined(list, std::exchange(record->hidden_contacts, nullptr));
    }
    hidden_.clear();
    for (b2Contact* next = space_.box2d.GetContactList(); next != newest_before_pairing_;) {
        b2Contact* contact = std::exchange(next, next->GetNext());
        if (has_duplicate(*contact)) world_contacts(space_.box2d).Destroy(contact);
    }
}

void Stepper::hide_contacts_if_many(b2Body& body) {
    constexpr int many = 32;
    int count = 0;
    for (const b2ContactEdge* edge = body.GetContactList(); edge && count < many; edge = edge->next) ++count;
    if (count < many) return;
    BodyRecord& record = *space_.bodies.at_index(body.GetUserData().pointer);
    if (!record.hidden_contacts) hidden_.push_back(&record);
    record.hidden_contacts = joined(std::exchange(body_contacts(body), nullptr), record.hidden_contacts);
}

bool add_new_contact(b2World& world, b2FixtureProxy& first, b2FixtureProxy& second) {
    b2ContactEdge*& list = body_contacts(*second.fixture->GetBody());
    b2ContactEdge* older = std::exchange(list, nullptr);
    world_contacts(world).AddPair(&first, &second);
    const bool added = list != nullptr;
    list = joined(list, older);
    return added;
}

} // namespace reprise::physics
