#include "core/internal.hpp"
#include "physics/checks.hpp"
#include "physics/ground_detection.hpp"

#include <reprise/physics/platformer.hpp>
#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise::physics {
namespace {

/// A body that leaves the ground more slowly than this, in metres a second, still stands on it.
constexpr float lift_off_speed = 0.5f;

float moved_towards(float value, float goal, float max_change) {
    return value + std::clamp(goal - value, -max_change, max_change);
}

/// Counts a timer down, and tells whether it had time left.
bool count_down(float& seconds, float dt) {
    const bool had_time = seconds > dt / 2;
    seconds = std::max(seconds - dt, 0.0f);
    return had_time;
}

/// On each axis, the one that is nearer to 0; or 0, if their signs differ.
Vec2 common_part(Vec2 a, Vec2 b) {
    const auto common = [](float x, float y) { return std::clamp(x, std::min(y, 0.0f), std::max(y, 0.0f)); };
    return {common(a.x, b.x), common(a.y, b.y)};
}

/// Along the ground, to the right.
Vec2 tangent_of(Vec2 normal) { return {-normal.y, normal.x}; }

/// Runs one `Platformer` for one tick. It works in pixels, on the Box2D body, so that it knows what a moving platform
/// is about to do.
class PlatformerController {
public:
    PlatformerController(PhysicsSpace& space, World& world, Entity entity, Platformer& platformer, float dt)
        : space_(space), world_(world), entity_(entity), platformer_(platformer), memory_(platformer.memory),
          record_(*space.bodies.at_index(entity.index)), body_(*record_.box2d_body), scale_(space.scale()), dt_(dt),
          gravity_(space.settings.gravity.y * record_.body.gravity_scale), min_up_(cos(platformer_.steepest_slope)),
          velocity_(scale_.pixels(body_.GetLinearVelocity())) {}

    void before_step() {
        const BodyRecord* ground = space_.bodies.find(platformer_.ground);
        if (ground && lifts_off(memory_.carried, platformer_.ground_normal)) {
            ground = nullptr;
            memory_.late_left = 0;
        }
        if (should_jump(ground != nullptr)) {
            jump(ground);
            ground = nullptr;
        }
        if (ground) {
            move_on_ground(*ground);
        } else {
            move_in_air();
        }
        body_.SetAwake(true);
        body_.SetLinearVelocity(scale_.meters(velocity_));
    }

    void after_step() {
        // The body is NaN, which is reported when poses are written back.
        if (!body_.GetPosition().IsValid() || !body_.GetLinearVelocity().IsValid()) return;
        platformer_.wall = 0;
        each_wall(record_, min_up_, [&](const b2Body&, int side) { platformer_.wall = side; });
        const float run = dot(velocity_ - memory_.carried, tangent_of(platformer_.ground_normal));
        // Enough to stay with the ground over a peak that is as steep as can be on both sides.
        const float reach = platformer_.ground ? scale_.meters(2 * std::abs(run) * dt_ / min_up_) + landing_depth : 0;
        const std::optional<GroundHit> hit = find_ground(space_, record_, reach, min_up_);
        if (!hit) {
            if (const BodyRecord* ground = space_.bodies.find(platformer_.ground)) drop_sudden_glide(*ground);
            return leave_ground();
        }
        memory_.foot = scale_.pixels(hit->point - body_.GetPosition());
        if (platformer_.ground) return stand(*hit, run);
        land(*hit);
    }

private:
    bool lifts_off(Vec2 carried, Vec2 normal) const {
        return dot(velocity_ - carried, normal) > scale_.pixels(lift_off_speed);
    }

    Vec2 velocity_of(const BodyRecord& ground) const {
        const b2Vec2 foot = body_.GetPosition() + scale_.meters(memory_.foot);
        return scale_.pixels(ground.box2d_body->GetLinearVelocityFromWorldPoint(foot));
    }

    /// The part of the ground's glide that it did not have in the step before. It displaces the body, but gives it no
    /// speed: one big move of a platform is not a pace to keep.
    Vec2 sudden_glide_of(const BodyRecord& ground) const {
        const Vec2 foot = scale_.pixels(body_.GetPosition() - ground.box2d_body->GetPosition()) + memory_.foot;
        const Vec2 glide = glide_of(space_, ground).at(foot);
        return glide - common_part(glide, ground.move_state.last_glide.at(foot));
    }

    Vec2 steady_velocity_of(const BodyRecord& ground) const { return velocity_of(ground) - sudden_glide_of(ground); }

    void drop_sudden_glide(const BodyRecord& ground) {
        const Vec2 sudden = sudden_glide_of(ground);
        if (sudden == Vec2{}) return;
        memory_.carried -= sudden;
        // A wall may have taken it already.
        body_.SetLinearVelocity(scale_.meters(velocity_ - common_part(velocity_, sudden)));
    }

    bool should_jump(bool grounded) {
        const bool pressed = platformer_.jump && !memory_.held;
        memory_.held = platformer_.jump;
        const bool wants = count_down(memory_.early_left, dt_) || pressed;
        const bool can = count_down(memory_.late_left, dt_) || grounded;
        if (pressed) memory_.early_left = platformer_.early_jump;
        if (grounded) memory_.late_left = platformer_.late_jump;
        return wants && can;
    }

    void jump(const BodyRecord* ground) {
        const bool on_lift = ground && ground->body.type != BodyType::dynamic;
        // The second term makes up for the solver's discrete steps.
        const float speed = std::sqrt(2 * std::max(gravity_, 0.0f) * platformer_.jump_height) + gravity_ * dt_ / 2;
        velocity_.y = (on_lift ? std::min(memory_.carried.y, 0.0f) : 0) - speed;
        memory_.early_left = memory_.late_left = 0;
        memory_.rising = -velocity_.y;
        world_.send(Jumped{}, {.to = entity_});
    }

    float accelerated(float run, float acceleration) const {
        return moved_towards(run, std::clamp(platformer_.move, -1.0f, 1.0f) * platformer_.speed, acceleration * dt_);
    }

    /// It does not push at a wall, up which it would slide if that leans.
    float blocked_by_walls(float run) const {
        each_wall(record_, min_up_, [&](const b2Body& wall, int side) {
            if (wall.GetType() == b2_staticBody && run * static_cast<float>(side) > 0) run = 0;
        });
        return run;
    }

    bool climbs_step() {
        if (static_cast<float>(platformer_.wall) * platformer_.move <= 0) return false;
        const auto move =
            step_up(space_, record_, platformer_.move < 0 ? -1 : 1, scale_.meters(platformer_.step_height), min_up_);
        if (move) body_.SetTransform(body_.GetPosition() + *move, body_.GetAngle());
        return move.has_value();
    }

    void move_on_ground(const BodyRecord& ground) {
        const Vec2 tangent = tangent_of(platformer_.ground_normal);
        float run = accelerated(dot(velocity_ - memory_.carried, tangent), platformer_.acceleration);
        if (!climbs_step()) run = blocked_by_walls(run);
        memory_.carried = velocity_of(ground);
        velocity_ = memory_.carried + tangent * run;
        // Its weight presses on the ground, but does not pull it down a slope.
        body_.ApplyForceToCenter(scale_.meters(tangent * (-tangent.y * gravity_ * record_.body.mass)), true);
    }

    void move_in_air() {
        leave_ground();
        velocity_.x = blocked_by_walls(memory_.carried.x +
                                       accelerated(velocity_.x - memory_.carried.x, platformer_.air_acceleration));
        // If it rises faster than before, the game has launched it, and releasing the button must not cut that.
        const bool jumping = velocity_.y < 0 && -velocity_.y <= memory_.rising;
        if (jumping && !platformer_.jump) velocity_.y *= platformer_.jump_cut;
        memory_.rising = jumping && platformer_.jump ? -velocity_.y : 0;
        velocity_.y = std::min(velocity_.y, platformer_.fall_speed - gravity_ * dt_);
    }

    /// It keeps the pace of a moving platform, so that a jump straight up comes down on the same spot.
    void leave_ground() {
        if (!platformer_.ground) return;
        const BodyRecord* ground = space_.bodies.find(platformer_.ground);
        if (!ground || ground->body.type == BodyType::dynamic) memory_.carried = {};
        platformer_.ground = {};
        platformer_.ground_normal = {0, -1};
    }

    void land(const GroundHit& hit) {
        const Vec2 carried = steady_velocity_of(*hit.ground);
        if (lifts_off(carried, to_vec2(hit.normal))) return;
        // From before the step, since the solver turns a fall on a slope into a slide.
        const Vec2 fall = record_.body.velocity - carried;
        stand(hit, fall.x);
        memory_.rising = 0;
        world_.send(Landed{platformer_.ground, std::max(fall.y, 0.0f)}, {.to = entity_});
    }

    void stand(const GroundHit& hit, float run) {
        if (hit.drop > b2_linearSlop) {
            body_.SetTransform(body_.GetPosition() + b2Vec2{0, hit.drop}, body_.GetAngle());
        }
        platformer_.ground = hit.ground->entity;
        platformer_.ground_normal = to_vec2(hit.normal);
        memory_.carried = steady_velocity_of(*hit.ground);
        body_.SetLinearVelocity(scale_.meters(memory_.carried + tangent_of(platformer_.ground_normal) * run));
    }

    PhysicsSpace& space_;
    World& world_;
    Entity entity_;
    Platformer& platformer_;
    Platformer::Memory& memory_;
    const BodyRecord& record_;
    b2Body& body_;
    UnitScale scale_;
    float dt_, gravity_, min_up_;
    Vec2 velocity_;
};

/// A tap of `drop` lasts until the body has fallen too far for a one-way collider to catch it again.
bool keeps_dropping(Platformer& platformer, const Physics& settings, const Body& body, float dt) {
    const bool dropping = count_down(platformer.memory.drop_left, dt) || platformer.drop;
    const float gravity = settings.gravity.y * body.gravity_scale;
    if (platformer.drop && platformer.ground && gravity > 0) {
        // A bridge that swings may be throwing it upwards.
        const float rising = std::max(-body.velocity.y, 0.0f), depth = standing_depth * settings.pixels_per_meter;
        platformer.memory.drop_left = (rising + std::sqrt(rising * rising + 2 * gravity * depth)) / gravity;
    }
    return dropping;
}

} // namespace

void prepare_platformers(World& world, float dt) {
    world.each(
        [&](Entity entity, Platformer& platformer, Body* body, const Collider* single, const Colliders* several) {
            try {
                if (!body || body->type != BodyType::dynamic || (!single && !several)) {
                    fail("a Platformer needs a dynamic Body and a Collider");
                }
                check(platformer);
            } catch (const Error& error) {
                fail_for_entity(world, entity, error);
            }
            body->fixed_rotation = true;
            body->drop = keeps_dropping(platformer, std::as_const(world).get<Physics>(), *body, dt);
            if (body->teleported) {
                platformer.ground = {};
                platformer.memory = {.held = platformer.memory.held};
            }
            const auto has_friction = [](const Collider& collider) { return collider.friction != 0; };
            if (single && has_friction(*single)) world.get<Collider>(entity).friction = 0;
            if (!several || std::ranges::none_of(several->list, has_friction)) return;
            for (Collider& collider : world.get<Colliders>(entity).list) collider.friction = 0;
        });
}

void drive_platformers(PhysicsSpace& space, World& world, float dt) {
    world.each([&](Entity entity, Platformer& platformer) {
        PlatformerController{space, world, entity, platformer, dt}.before_step();
        space.bodies.at_index(entity.index)->ground = platformer.ground;
    });
}

void ground_platformers(PhysicsSpace& space, World& world, float dt) {
    if (world.count<Platformer>() == 0) return;
    space.box2d.ClearForces();
    world.each([&](Entity entity, Platformer& platformer) {
        PlatformerController{space, world, entity, platformer, dt}.after_step();
    });
}

} // namespace reprise::physics
