#pragma once

#include <reprise/events/detail/compiler.hpp>

#include <cstdint>

static_assert(!REPRISE_INEXACT_FLOATS && sizeof(0.1) == sizeof(double),
              "reprise: -ffast-math, -Ofast, their parts and x87 arithmetic break determinism; remove the flag");

namespace reprise {

inline constexpr float pi = 3.14159265358979323846f;

/// A 2D vector: a point or an offset in pixels, with y down.
struct Vec2 {
    float x = 0, y = 0;

    constexpr Vec2& operator+=(Vec2 v) { return *this = *this + v; }
    constexpr Vec2& operator-=(Vec2 v) { return *this = *this - v; }
    constexpr Vec2& operator*=(float s) { return *this = *this * s; }
    constexpr Vec2& operator/=(float s) { return *this = *this / s; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
    friend constexpr Vec2 operator*(float s, Vec2 v) { return v * s; }
    friend constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// An integer vector: a grid cell, or a size in whole pixels.
struct Vec2i {
    int x = 0, y = 0;

    constexpr explicit operator Vec2() const { return {static_cast<float>(x), static_cast<float>(y)}; }
    constexpr Vec2i& operator+=(Vec2i v) { return *this = *this + v; }
    constexpr Vec2i& operator-=(Vec2i v) { return *this = *this - v; }
    friend constexpr Vec2i operator+(Vec2i a, Vec2i b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2i operator-(Vec2i a, Vec2i b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2i operator*(Vec2i v, int s) { return {v.x * s, v.y * s}; }
    friend constexpr bool operator==(Vec2i, Vec2i) = default;
    /// Row by row, so that cells can be the keys of a `std::set` or `std::map`.
    friend constexpr bool operator<(Vec2i a, Vec2i b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

/// An axis-aligned rectangle (AABB). It includes its top and left edges, but not the other two.
struct Rect {
    float x = 0, y = 0, width = 0, height = 0;

    /// Makes a rectangle from its top left corner and its size.
    static constexpr Rect at(Vec2 corner, Vec2 size) { return {corner.x, corner.y, size.x, size.y}; }
    /// Makes a rectangle from its centre and its size.
    static constexpr Rect around(Vec2 center, Vec2 size) { return at(center - size / 2, size); }

    /// The top left corner.
    constexpr Vec2 position() const { return {x, y}; }
    /// The width and the height.
    constexpr Vec2 size() const { return {width, height}; }
    /// The centre point.
    constexpr Vec2 center() const { return position() + size() / 2; }
    /// The x of the right edge.
    constexpr float right() const { return x + width; }
    /// The y of the bottom edge.
    constexpr float bottom() const { return y + height; }
    /// Whether it has no area.
    constexpr bool empty() const { return !(width > 0 && height > 0); }
    /// Whether the point is inside.
    constexpr bool contains(Vec2 p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
    /// Whether the two intersect; touching edges do not count.
    constexpr bool overlaps(Rect r) const { return x < r.right() && r.x < right() && y < r.bottom() && r.y < bottom(); }
    /// Larger by `margin` on every side.
    constexpr Rect grown(float margin) const { return around(center(), size() + Vec2{margin, margin} * 2); }
    friend constexpr bool operator==(Rect, Rect) = default;
};

/// An sRGB colour with straight alpha. The default is opaque white, which tints nothing.
struct Color {
    std::uint8_t r = 255, g = 255, b = 255, a = 255;

    /// An opaque colour from 0xRRGGBB.
    static constexpr Color rgb(std::uint32_t hex) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex)};
    }
    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    Color faded(float opacity) const;
    /// One colour tinted by another.
    friend constexpr Color operator*(Color x, Color y) {
        const auto mix = [](int p, int q) { return static_cast<std::uint8_t>((p * q + 127) / 255); };
        return {mix(x.r, y.r), mix(x.g, y.g), mix(x.b, y.b), mix(x.a, y.a)};
    }
    friend constexpr bool operator==(Color, Color) = default;
};

/// The sine. Like `std::sin` in a program that links the engine, it gives the same bits on every platform.
float sin(float radians);
/// The cosine.
float cos(float radians);
/// `base` to the power of `exponent`.
float pow(float base, float exponent);

/// The dot product.
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// The 2D cross product: positive if `b` is clockwise of `a` on the screen.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// The length (magnitude) of a vector.
float length(Vec2 v);
/// The distance between two points.
float distance(Vec2 a, Vec2 b);
/// The unit vector in the direction of `v`; zero stays zero.
Vec2 normalized(Vec2 v);
/// `v` rotated clockwise on the screen.
Vec2 rotated(Vec2 v, float radians);
/// The angle of `v` from the x axis, from -pi to pi.
float angle_of(Vec2 v);
/// The vector of length 1 at that angle.
Vec2 from_angle(float radians);

/// Linear interpolation: `a` at 0 and `b` at 1. It does not clamp `t`.
constexpr float lerp(float a, float b, float t) { return a + (b - a) * t; }
constexpr Vec2 lerp(Vec2 a, Vec2 b, float t) { return a + (b - a) * t; }
Color lerp(Color a, Color b, float t);

} // namespace reprise
