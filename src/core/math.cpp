#include <reprise/core/math.hpp>

#include <cmath>

namespace reprise {
namespace {

std::uint8_t channel(float value) {
    if (value >= 255) return 255;
    return value > 0 ? static_cast<std::uint8_t>(std::lround(value)) : 0;
}

} // namespace

// The linker sends these calls to math/wrapped.cpp.
float sin(float radians) { return std::sin(radians); }
float cos(float radians) { return std::cos(radians); }
float pow(float base, float exponent) { return std::pow(base, exponent); }
float angle_of(Vec2 v) { return std::atan2(v.y, v.x); }

float length(Vec2 v) { return std::sqrt(dot(v, v)); }
float distance(Vec2 a, Vec2 b) { return length(b - a); }
Vec2 from_angle(float radians) { return {cos(radians), sin(radians)}; }

Vec2 normalized(Vec2 v) {
    const float size = length(v);
    return size > 0 ? v / size : Vec2{};
}

Vec2 rotated(Vec2 v, float radians) {
    const Vec2 turn = from_angle(radians);
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

Color Color::faded(float opacity) const { return {r, g, b, channel(a * opacity)}; }

Color lerp(Color a, Color b, float t) {
    const auto mix = [t](float from, float to) { return channel(lerp(from, to, t)); };
    return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
}

} // namespace reprise
