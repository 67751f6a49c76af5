#pragma once

#include <reprise/components/paint.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>

namespace reprise {

/// A range, from which each particle takes a random value.
struct Between {
    float low = 0;
    float high = low;
};

/// One burst of particles from a `Transform`:
///
///     world.spawn(rp::Transform{at}, rp::Particles{.count = 20, .color = blood, .gravity = {0, 200}});
///
/// When the last particle has gone, this component is removed. An entity that has nothing else but a `Transform` and a
/// `Parent`, and no children, is destroyed.
///
/// Each particle's path follows from the burst's seed and age, so the state is as small for thousands as for one.
struct Particles {
    static constexpr int max_count = 100'000;

    int count = 10;
    Between seconds{0.3f, 0.6f};
    Between speed{20, 60};
    float angle = 0;       ///< Which way they fly, turned further by the transform.
    float spread = 2 * pi; ///< The width of the fan around that angle.
    Vec2 area{};           ///< They start anywhere in a box of this size.
    Color color{};
    Color end_tint{.a = 0}; ///< Multiplies `color` by the end of each one's life; by default, it fades out.
    Vec2 gravity{};
    float drag = 0;      ///< Exponential drag: each second multiplies the speed by exp(-drag).
    Between size{2};     ///< The width of each.
    float end_scale = 1; ///< Multiplies that by the end.
    Between spin{};      ///< Radians a second.
    Image image{};       ///< Squares, if empty.
    Rect source{};       ///< The part of the image; all of it if empty.
    Blend blend = Blend::alpha;
    int layer = 1;
    bool then_destroy = false; ///< Destroys the entity at the end, whatever else it has.

    float age = 0;
    std::uint32_t seed = 0; ///< Zero takes one from the random stream "particles".
};

/// Spawns bursts of particles at the entity's `Transform`, and leaves them behind as it moves: smoke, rain, a trail.
struct Emitter {
    Particles particles{.count = 1};
    float per_second = 30; ///< Bursts. Zero stops it.
    Vec2 offset{};         ///< From the entity, turning with it.

    // Internal state
    float owed = 0; ///< The part of a burst that has built up.
};

} // namespace reprise
