#pragma once

#include <box2d/box2d.h>

#include <cstdint>
#include <vector>

namespace reprise::physics {

struct BodyRecord;
struct PhysicsSpace;

/// `b2World::Step`, with the same results, taken phase by phase so that the engine can come between them:
///
/// - Edges of tile colliders get their contacts wherever Box2D looks for new pairs.
/// - A body with nothing solid and no joint is integrated here. As an island of its own it would cost ten times more.
/// - Before Box2D makes a contact, it searches one body's list for the same pair, which is quadratic for a floor with a
///   crowd on it. So long lists are hidden from it, and the contacts that it then makes twice are dropped.
class Stepper {
public:
    explicit Stepper(PhysicsSpace& space) : space_(space) {}

    void step(float seconds);

    /// `b2World::DestroyBody`, which searches all the proxies that have moved, without that search where it is
    /// needless.
    void destroy(b2Body& body);
    /// Proxies that are not marked as moved may be waiting for their pairs.
    void mark_touched_proxies() { has_touched_proxies_ = true; }

    // From Box2D's callbacks
    void before_new_contact(b2Body& searched);
    void after_solving(b2Contact& contact);

private:
    enum class Phase : std::uint8_t { other, pairing, impacts };

    void begin_pairing();
    void end_pairing();
    void hide_contacts_if_many(b2Body& body);

    PhysicsSpace& space_;
    Phase phase_ = Phase::other;
    bool has_touched_proxies_ = false;
    b2Contact* newest_before_pairing_ = nullptr;
    std::vector<BodyRecord*> hidden_;
    std::vector<b2Body*> walls_;
};

/// `b2ContactManager::AddPair` for two pieces that are known to have no contact. False if they cannot have one.
bool add_new_contact(b2World& world, b2FixtureProxy& first, b2FixtureProxy& second);

} // namespace reprise::physics
