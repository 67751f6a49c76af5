#include "render/text_effects.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// A sine that takes whole turns, and stays exact after hours.
float sine_of_turns(double turns) { return std::sin(static_cast<float>(turns - std::floor(turns)) * 2 * pi); }

/// From -1 to 1 on each axis.
Vec2 jitter(int grapheme, double step) {
    auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(step)) * 0x9e3779b1 + grapheme * 0x85ebca6bU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
    bits ^= bits >> 13;
    return Vec2{static_cast<float>(bits >> 8 & 0xff), static_cast<float>(bits >> 24)} / 127.5f - Vec2{1, 1};
}

} // namespace

Vec2 effect_offset(const GlyphLook& look, int grapheme, double seconds) {
    constexpr double shakes_a_second = 20;
    const TextEffects& effects = look.effects;
    Vec2 offset;
    if (effects.wave > 0) offset.y = -sine_of_turns(seconds - grapheme / 12.0) * effects.wave * look.size / 8;
    if (effects.shake > 0)
        offset += jitter(grapheme, seconds * shakes_a_second) * (effects.shake * std::max(look.size / 20, 1.0f));
    return offset;
}

Color effect_color(const GlyphLook& look, Color plain, int grapheme, double seconds) {
    const TextEffects& effects = look.effects;
    Color color = look.color ? *look.color * Color{.a = plain.a} : plain;
    if (effects.rainbow > 0) {
        double hue = seconds / 2 - grapheme / 12.0;
        for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
            const float own = *channel, lit = 255 * std::clamp(0.6f + 0.6f * sine_of_turns(hue += 1.0 / 3), 0.0f, 1.0f);
            *channel = static_cast<std::uint8_t>(own + (lit - own) * std::min(effects.rainbow, 1.0f));
        }
    }
    if (effects.pulse > 0)
        color = color.faded(1 - std::min(effects.pulse * 0.3f, 0.5f) * (1 - sine_of_turns(seconds + 0.25)));
    return color;
}

} // namespace reprise::detail
