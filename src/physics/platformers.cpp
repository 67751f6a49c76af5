#include "core/internal.hpp"
#include "physics/checks.hpp"
#include "physics/footing.hpp"

#include <reprise/physics/platformer.hpp>
#include <reprise/world/world.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise::physics {
namespace {

/// A body that leaves the ground more slowly than this, in metres a second, still stands on it.
constexpr float lift_off_speed = 0.5f;

float moved_towards(float value, float goal, float most) { return value + std::clamp(goal - value, -most, most); }

/// Counts a timer down, and tells whether it had time left.
bool run_down(float& seconds, float dt) {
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

/// One platformer during one tick. It works in pixels, on the body in the solver, so that it knows what a moving
/// platform is about to do.
class Stride {
public:
    Stride(Mirror& mirror, World& world, Entity entity, Platformer& platformer, float dt)
        : mirror_(mirror), world_(world), entity_(entity), it_(platformer), memory_(platformer.memory),
          record_(*mirror.bodies.at_index(entity.index)), solid_(*record_.solid), scale_(mirror.scale()), dt_(dt),
          gravity_(mirror.laws.gravity.y * record_.body.gravity_scale), least_upness_(cos(it_.steepest_slope)),
          velocity_(scale_.pixels(solid_.GetLinearVelocity())) {}

    void before_step() {
        const BodyRecord* ground = mirror_.bodies.find(it_.ground);
        if (ground && lifts_off(memory_.carried, it_.ground_normal)) {
            ground = nullptr;
            memory_.late_left = 0;
        }
        if (takes_jump(ground != nullptr)) {
            jump(ground);
            ground = nullptr;
        }
        if (ground) {
            run_on(*ground);
        } else {
            fly();
        }
        solid_.SetAwake(true);
        solid_.SetLinearVelocity(scale_.meters(velocity_));
    }

    void after_step() {
        // The solver has lost the body, which is reported when poses are written back.
        if (!solid_.GetPosition().IsValid() || !solid_.GetLinearVelocity().IsValid()) return;
        it_.wall = 0;
        each_wall(record_, least_upness_, [&](const b2Body&, int side) { it_.wall = side; });
        const float run = dot(velocity_ - memory_.carried, tangent_of(it_.ground_normal));
        // Enough to stay with the ground over a peak that is as steep as can be on both sides.
        const float reach = it_.ground ? scale_.meters(2 * std::abs(run) * dt_ / least_upness_) + landing_depth : 0;
        const std::optional<Footing> footing = footing_below(mirror_, record_, reach, least_upness_);
        if (!footing) {
            if (const BodyRecord* ground = mirror_.bodies.find(it_.ground)) drop_sudden_glide(*ground);
            return leave_ground();
        }
        memory_.foot = scale_.pixels(footing->point - solid_.GetPosition());
        if (it_.ground) return stand(*footing, run);
        land(*footing);
    }

private:
    bool lifts_off(Vec2 carried, Vec2 normal) const {
        return dot(velocity_ - carried, normal) > scale_.pixels(lift_off_speed);
    }

    Vec2 velocity_of(const BodyRecord& ground) const {
        const b2Vec2 foot = solid_.GetPosition() + scale_.meters(memory_.foot);
        return scale_.pixels(ground.solid->GetLinearVelocityFromWorldPoint(foot));
    }

    /// The part of the ground's glide that it did not have in the step before. It displaces the body, but gives it no
    /// speed: one big move of a platform is not a pace to keep.
    Vec2 sudden_glide_of(const BodyRecord& ground) const {
        const Vec2 foot = scale_.pixels(solid_.GetPosition() - ground.solid->GetPosition()) + memory_.foot;
        const Vec2 glide = glide_of(mirror_, ground).at(foot);
        return glide - common_part(glide, ground.placement.last_glide.at(foot));
    }

    Vec2 steady_velocity_of(const BodyRecord& ground) const { return velocity_of(ground) - sudden_glide_of(ground); }

    void drop_sudden_glide(const BodyRecord& ground) {
        const Vec2 sudden = sudden_glide_of(ground);
        if (sudden == Vec2{}) return;
        memory_.carried -= sudden;
        // A wall may have taken it already.
        solid_.SetLinearVelocity(scale_.meters(velocity_ - common_part(velocity_, sudden)));
    }

    bool takes_jump(bool grounded) {
        const bool pressed = it_.jump && !memory_.held;
        memory_.held = it_.jump;
        const bool wants = run_down(memory_.early_left, dt_) || pressed;
        const bool can = run_down(memory_.late_left, dt_) || grounded;
        if (pressed) memory_.early_left = it_.early_jump;
        if (grounded) memory_.late_left = it_.late_jump;
        return wants && can;
    }

    void jump(const BodyRecord* ground) {
        const bool on_lift = ground && ground->body.type != BodyType::dynamic;
        // The second term makes up for the solver's whole steps.
        const float speed = std::sqrt(2 * std::max(gravity_, 0.0f) * it_.jump_height) + gravity_ * dt_ / 2;
        velocity_.y = (on_lift ? std::min(memory_.carried.y, 0.0f) : 0) - speed;
        memory_.early_left = memory_.late_left = 0;
        memory_.rising = -velocity_.y;
        world_.send(Jumped{}, {.to = entity_});
    }

    float quickened(float run, float acceleration) const {
        return moved_towards(run, std::clamp(it_.move, -1.0f, 1.0f) * it_.speed, acceleration * dt_);
    }

    /// It does not push at a wall, up which it would slide if that leans.
    float held_by_walls(float run) const {
        each_wall(record_, least_upness_, [&](const b2Body& wall, int side) {
            if (wall.GetType() == b2_staticBody && run * static_cast<float>(side) > 0) run = 0;
        });
        return run;
    }

    bool climbs_step() {
        if (static_cast<float>(it_.wall) * it_.move <= 0) return false;
        const auto move =
            step_up(mirror_, record_, it_.move < 0 ? -1 : 1, scale_.meters(it_.step_height), least_upness_);
        if (move) solid_.SetTransform(solid_.GetPosition() + *move, solid_.GetAngle());
        return move.has_value();
    }

    void run_on(const BodyRecord& ground) {
        const Vec2 tangent = tangent_of(it_.ground_normal);
        float run = quickened(dot(velocity_ - memory_.carried, tangent), it_.acceleration);
        if (!climbs_step()) run = held_by_walls(run);
        memory_.carried = velocity_of(ground);
        velocity_ = memory_.carried + tangent * run;
        // Its weight presses on the ground, but does not pull it down a slope.
        solid_.ApplyForceToCenter(scale_.meters(tangent * (-tangent.y * gravity_ * record_.body.mass)), true);
    }

    void fly() {
        leave_ground();
        velocity_.x =
            held_by_walls(memory_.carried.x + quickened(velocity_.x - memory_.carried.x, it_.air_acceleration));
        // If it is faster than before, the game has thrown it, and the button has no say.
        const bool jumping = velocity_.y < 0 && -velocity_.y <= memory_.rising;
        if (jumping && !it_.jump) velocity_.y *= it_.jump_cut;
        memory_.rising = jumping && it_.jump ? -velocity_.y : 0;
        velocity_.y = std::min(velocity_.y, it_.fall_speed - gravity_ * dt_);
    }

    /// It keeps the pace of a moving platform, so that a jump straight up comes down on the same spot.
    void leave_ground() {
        if (!it_.ground) return;
        const BodyRecord* ground = mirror_.bodies.find(it_.ground);
        if (!ground || ground->body.type == BodyType::dynamic) memory_.carried = {};
        it_.ground = {};
        it_.ground_normal = {0, -1};
    }

    void land(const Footing& footing) {
        const Vec2 carried = steady_velocity_of(*footing.ground);
        if (lifts_off(carried, direction_of(footing.normal))) return;
        // From before the step, since the solver turns a fall on a slope into a slide.
        const Vec2 fall = record_.body.velocity - carried;
        stand(footing, fall.x);
        memory_.rising = 0;
        world_.send(Landed{it_.ground, std::max(fall.y, 0.0f)}, {.to = entity_});
    }

    void stand(const Footing& footing, float run) {
        if (footing.drop > b2_linearSlop) {
            solid_.SetTransform(solid_.GetPosition() + b2Vec2{0, footing.drop}, solid_.GetAngle());
        }
        it_.ground = footing.ground->entity;
        it_.ground_normal = direction_of(footing.normal);
        memory_.carried = steady_velocity_of(*footing.ground);
        solid_.SetLinearVelocity(scale_.meters(memory_.carried + tangent_of(it_.ground_normal) * run));
    }

    Mirror& mirror_;
    World& world_;
    Entity entity_;
    Platformer& it_;
    Platformer::Memory& memory_;
    const BodyRecord& record_;
    b2Body& solid_;
    Scale scale_;
    float dt_, gravity_, least_upness_;
    Vec2 velocity_;
};

/// A tap of `drop` lasts until the body has fallen too far for a one-way collider to catch it again.
bool keeps_dropping(Platformer& platformer, const Physics& laws, const Body& body, float dt) {
    const bool dropping = run_down(platformer.memory.drop_left, dt) || platformer.drop;
    const float gravity = laws.gravity.y * body.gravity_scale;
    if (platformer.drop && platformer.ground && gravity > 0) {
        // A bridge that swings may be throwing it upwards.
        const float rising = std::max(-body.velocity.y, 0.0f), depth = laden_depth * laws.pixels_per_meter;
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
                blame(world, entity, error);
            }
            body->fixed_rotation = true;
            body->drop = keeps_dropping(platformer, std::as_const(world).get<Physics>(), *body, dt);
            if (body->teleported) {
                platformer.ground = {};
                platformer.memory = {.held = platformer.memory.held};
            }
            const auto rubs = [](const Collider& collider) { return collider.friction != 0; };
            if (single && rubs(*single)) world.get<Collider>(entity).friction = 0;
            if (!several || std::ranges::none_of(several->list, rubs)) return;
            for (Collider& collider : world.get<Colliders>(entity).list) collider.friction = 0;
        });
}

void drive_platformers(Mirror& mirror, World& world, float dt) {
    world.each([&](Entity entity, Platformer& it) {
        Stride{mirror, world, entity, it, dt}.before_step();
        mirror.bodies.at_index(entity.index)->ground = it.ground;
    });
}

void ground_platformers(Mirror& mirror, World& world, float dt) {
    if (world.count<Platformer>() == 0) return;
    mirror.box2d.ClearForces();
    world.each([&](Entity entity, Platformer& it) { Stride{mirror, world, entity, it, dt}.after_step(); });
}

} // namespace reprise::physics
