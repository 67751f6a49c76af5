#pragma once

#include <reprise/core/math.hpp>
#include <reprise/core/name.hpp>
#include <reprise/sprite/ease.hpp>
#include <reprise/world/entity.hpp>

#include <array>

namespace reprise {

class World;

/// How a tween runs, on its scene's clock.
struct TweenOptions {
    /// For `repeats`.
    static constexpr int forever = -1;

    float seconds = 0.25f;
    Ease ease = Ease::out_quad;
    float delay = 0;           ///< Seconds before it begins, from whatever value the field has by then.
    int repeats = 0;           ///< How often it runs again.
    bool ping_pong = false;    ///< Each run goes there and back, in twice the time.
    bool then_destroy = false; ///< Destroys the entity whose field it moves, when it ends.
    Name name{};               ///< For `TweenEnded`.
};

/// A running tween. `tween` spawns it as an entity of its own: destroy that to stop it.
struct Tween {
    Entity target{};

    // Internal state
    Name component{};
    Name field{}; ///< As in "style.color".
    std::array<float, 4> from{}, to{};
    TweenOptions options{};
    bool begun = false;
    double elapsed = 0;
    std::uint64_t component_hash = 0; ///< Of its name with namespaces.
    std::uint8_t yielded = 0;         ///< A bit for each of the four numbers that a later tween has taken.
    std::uint8_t inherited = 0;       ///< A bit for each whose `from` is where an interrupted tween was to end.
    std::array<float, 4> lead{};      ///< How far from `from` it began.
};

/// Sent to the target entity when its tween ends.
struct TweenEnded {
    Name name{};
};

/// Moves `field`, which lies in one of `entity`'s components, to a value over time:
///
///     rp::tween(world, door, transform.position.y, 40, {.seconds = 0.5f, .ease = rp::Ease::out_bounce});
///
/// When it begins, it takes the field from any other tween, which stops unless it has a part left to move. A ping-pong
/// that interrupts another returns to where that was to end. A tween waits while the entity is inactive, and goes
/// when the entity or the component does. Throws an `Error` if the field lies elsewhere.
Handle<Tween> tween(World& world, Entity entity, float& field, float to, const TweenOptions& options = {});
/// The same for a `Vec2`.
Handle<Tween> tween(World& world, Entity entity, Vec2& field, Vec2 to, const TweenOptions& options = {});
/// The same for a `Color`.
Handle<Tween> tween(World& world, Entity entity, Color& field, Color to, const TweenOptions& options = {});

} // namespace reprise
