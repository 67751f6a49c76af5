// The blend modes of the W3C's "Compositing and Blending", with Aseprite's three more, and rounded where it rounds.
#include "assets/aseprite.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// The product of two numbers in which 255 stands for 1, rounded to the nearest.
int unit_product(int a, int b) { return (a * b + (a < 0 ? -127 : 127)) / 255; }

/// Their quotient, which stops at 1. Zero by zero is zero.
int unit_quotient(int a, int b) {
    if (a == 0) return 0;
    return a >= b ? 255 : (a * 255 + b / 2) / b;
}

int screened(int a, int b) { return a + b - unit_product(a, b); }

int hard_lit(int backdrop, int source) {
    return source < 128 ? unit_product(backdrop, 2 * source) : screened(backdrop, 2 * source - 255);
}

int soft_lit(int backdrop, int source) {
    const double base = backdrop / 255.0, strength = 2 * (source / 255.0) - 1;
    const double lightest = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    const double reach = strength <= 0 ? base * (1 - base) : lightest - base;
    return static_cast<int>(std::lround((base + strength * reach) * 255));
}

int blend_channel(AsepriteBlend mode, int backdrop, int source) {
    switch (mode) {
    case AsepriteBlend::multiply: return unit_product(backdrop, source);
    case AsepriteBlend::screen: return screened(backdrop, source);
    case AsepriteBlend::overlay: return hard_lit(source, backdrop);
    case AsepriteBlend::darken: return std::min(backdrop, source);
    case AsepriteBlend::lighten: return std::max(backdrop, source);
    case AsepriteBlend::color_dodge: return unit_quotient(backdrop, 255 - source);
    case AsepriteBlend::color_burn: return 255 - unit_quotient(255 - backdrop, source);
    case AsepriteBlend::hard_light: return hard_lit(backdrop, source);
    case AsepriteBlend::soft_light: return soft_lit(backdrop, source);
    case AsepriteBlend::difference: return std::abs(backdrop - source);
    case AsepriteBlend::exclusion: return backdrop + source - 2 * unit_product(backdrop, source);
    case AsepriteBlend::addition: return std::min(backdrop + source, 255);
    case AsepriteBlend::subtract: return std::max(backdrop - source, 0);
    case AsepriteBlend::divide: return unit_quotient(backdrop, source);
    default: return source;
    }
}

/// Red, green and blue, from 0 to 255.
using Channels = std::array<double, 3>;

Channels channels_of(Color color) { return {1.0 * color.r, 1.0 * color.g, 1.0 * color.b}; }
double luminosity_of(const Channels& color) { return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]; }
double saturation_of(const Channels& color) { return std::ranges::max(color) - std::ranges::min(color); }

Channels with_saturation(Channels color, double saturation) {
    const double lowest = std::ranges::min(color), range = saturation_of(color);
    for (double& channel : color) channel = range > 0 ? (channel - lowest) * saturation / range : 0;
    return color;
}

/// A colour that would leave the range is drawn towards the grey of that luminosity.
Channels with_luminosity(Channels color, double luminosity) {
    const double own = luminosity_of(color);
    const double below = own - std::ranges::min(color), above = std::ranges::max(color) - own;
    double scale = 1;
    if (below > luminosity) scale = luminosity / below;
    if (above > 0 && above > 255 - luminosity) scale = std::min(scale, (255 - luminosity) / above);
    for (double& channel : color) channel = luminosity + (channel - own) * scale;
    return color;
}

Channels blend_channels(AsepriteBlend mode, Color backdrop, Color source) {
    const Channels below = channels_of(backdrop), above = channels_of(source);
    switch (mode) {
    case AsepriteBlend::hue: return with_luminosity(with_saturation(above, saturation_of(below)), luminosity_of(below));
    case AsepriteBlend::saturation:
        return with_luminosity(with_saturation(below, saturation_of(above)), luminosity_of(below));
    case AsepriteBlend::color: return with_luminosity(above, luminosity_of(below));
    case AsepriteBlend::luminosity: return with_luminosity(below, luminosity_of(above));
    default:
        return {1.0 * blend_channel(mode, backdrop.r, source.r), 1.0 * blend_channel(mode, backdrop.g, source.g),
                1.0 * blend_channel(mode, backdrop.b, source.b)};
    }
}

/// Alpha compositing of a source that is not wholly transparent.
Color composite_over(Color backdrop, Color source) {
    const int alpha = screened(backdrop.a, source.a);
    const auto mix = [&](int below, int above) {
        return static_cast<std::uint8_t>(below + (above - below) * source.a / alpha);
    };
    return {mix(backdrop.r, source.r), mix(backdrop.g, source.g), mix(backdrop.b, source.b),
            static_cast<std::uint8_t>(alpha)};
}

Color moved_towards(Color from, Color to, int amount) {
    const auto mix = [&](int a, int b) { return static_cast<std::uint8_t>(a + unit_product(b - a, amount)); };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), from.a};
}

} // namespace

Color aseprite_blend(AsepriteBlend mode, Color backdrop, Color source, int opacity) {
    source.a = static_cast<std::uint8_t>(unit_product(source.a, opacity));
    if (source.a == 0) return backdrop;
    if (backdrop.a == 0 || (source.a == 255 && mode == AsepriteBlend::normal)) return source;
    const Color plain = composite_over(backdrop, source);
    if (mode == AsepriteBlend::normal) return plain;

    // Fractions are dropped, but for those that are only an error of rounding.
    const Channels mixed = blend_channels(mode, backdrop, source);
    const auto channel = [&](int index) {
        return static_cast<std::uint8_t>(std::clamp(mixed[index] + 1e-6, 0.0, 255.0));
    };
    const Color blended = composite_over(backdrop, {channel(0), channel(1), channel(2), source.a});
    // The mode counts for as much as there is a backdrop, and for more where the source covers it.
    return moved_towards(moved_towards(plain, blended, backdrop.a), blended, unit_product(backdrop.a, source.a));
}

} // namespace reprise::detail
