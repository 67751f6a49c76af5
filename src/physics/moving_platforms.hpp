#pragma once

#include <box2d/box2d.h>

#include <vector>

namespace reprise::physics {

struct BodyRecord;
struct PhysicsSpace;

/// Lets a glide (see moves.cpp) displace dynamic bodies without giving them velocity. A body that rests on a gliding
/// platform has the glide's velocity added for one solver step, and a body that is pushed loses what it gained. Nothing
/// here outlasts that step.
class MovingPlatforms {
public:
    explicit MovingPlatforms(PhysicsSpace& space) : space_(space) {}

    /// Call it for each record that `glides`.
    void add_platform(const BodyRecord& record);
    /// Once the contacts are up to date, and before they are solved.
    void before_solving(float seconds);
    void after_solving();

private:
    /// A velocity about a body's centre of mass.
    struct Motion {
        b2Vec2 velocity{0, 0};
        float spin = 0;

        b2Vec2 at(const b2Body& body, b2Vec2 point) const {
            return velocity + b2Cross(spin, point - body.GetWorldCenter());
        }
    };

    struct BodyMotion {
        Motion free_motion{};       ///< what it would have after the step with no contacts
        Motion carried{};           ///< the glide, for a platform and for what it carries
        b2Vec2 pushed{0, 0};        ///< the part of a glide that has reached it through contacts
        b2Body* platform = nullptr; ///< what carries it; a platform's is itself
        bool was_added = false;     ///< whether `carried` was added to its velocity
        bool is_obstructed = false; ///< of a platform: something is in the way of what it carries
        bool is_pushed = false;
    };

    BodyMotion& state_of(b2Body& body);
    void carry_from(b2Body& support);
    void carry(b2Body& rider, b2Body& support, Motion motion);
    bool hits_obstacle(b2Body& rider);
    void remove_carry(b2Body& rider);
    void undo_pushes_of(b2Body& pusher);
    void limit_gain(b2Body& body, float push);

    PhysicsSpace& space_;
    std::vector<BodyMotion> states_; ///< by the entity's index
    std::vector<b2Body*> platforms_, queue_;
};

} // namespace reprise::physics
