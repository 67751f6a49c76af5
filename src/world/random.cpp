#include <reprise/world/random.hpp>

#include "core/internal.hpp"

#include <reprise/core/asset.hpp>

#include <cmath>

namespace reprise {

Random Random::seeded(std::uint64_t seed, std::string_view stream) {
    // Mixed twice, so that neighbouring seeds and similar names give unrelated streams.
    Random mixer{Random{seed}.bits() ^ static_cast<std::uint64_t>(asset_id(stream))};
    return {mixer.bits()};
}

std::uint64_t Random::bits() {
    std::uint64_t mixed = state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
}

std::size_t Random::index(std::size_t count) {
    if (count == 0) fail("cannot pick one of nothing at random");
    // Draws below this would make the low results a little more likely.
    const std::uint64_t unfair = (0 - std::uint64_t{count}) % count;
    std::uint64_t draw = bits();
    while (draw < unfair) draw = bits();
    return draw % count;
}

int Random::between(int low, int high) {
    if (low > high) fail("no number lies between {} and {}: the first must not be the greater", low, high);
    const auto count = static_cast<std::size_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(index(count)));
}

float Random::uniform(float low, float high) { return lerp(low, high, static_cast<float>(bits() >> 40) * 0x1p-24f); }

float Random::normal(float mean, float deviation) {
    // The Box-Muller transform.
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    return mean + deviation * radius * cos(uniform(-pi, pi));
}

bool Random::chance(float probability) { return uniform() < probability; }
Vec2 Random::direction() { return from_angle(uniform(-pi, pi)); }
Vec2 Random::point_in(Rect area) { return {uniform(area.x, area.right()), uniform(area.y, area.bottom())}; }

} // namespace reprise
