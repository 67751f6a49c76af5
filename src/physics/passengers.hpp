#pragma once

#include <box2d/box2d.h>

#include <cstddef>
#include <vector>

namespace reprise::physics {

struct BodyRecord;
struct Mirror;

/// Lets a glide move dynamic bodies and leave them no speed. What rests on a gliding body has the glide's velocity
/// added for one step of the solver, and what is pushed loses what it gained. Nothing here outlasts that step.
class Passengers {
public:
    explicit Passengers(Mirror& mirror) : mirror_(mirror) {}

    /// Notes a record that `glides`.
    void add_glider(const BodyRecord& record);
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

    struct Notes {
        Motion unhindered{};        ///< what it would have after the step if it met nothing
        Motion carried{};           ///< the glide, for a glider and for what it carries
        b2Vec2 pushed{0, 0};        ///< the part of a glide that has reached it through contacts
        b2Body* glider = nullptr;   ///< what carries it; a glider's is itself
        bool is_lent = false;       ///< whether `carried` was added to its velocity
        bool is_obstructed = false; ///< of a glider: something is in the way of what it carries
        bool is_pushed = false;
    };

    Notes& notes_of(b2Body& body);
    void carry_from(b2Body& support);
    void carry(b2Body& rider, b2Body& support, Motion motion);
    bool meets_obstacle(b2Body& rider);
    void take_back(b2Body& rider);
    void undo_pushes_of(b2Body& pusher);
    void limit_gain(b2Body& body, float push);

    Mirror& mirror_;
    std::vector<Notes> notes_; ///< by the entity's index
    std::vector<b2Body*> gliders_, queue_;
};

} // namespace reprise::physics
