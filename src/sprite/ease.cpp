#include <reprise/sprite/ease.hpp>

#include <reprise/core/math.hpp>

#include <array>

namespace reprise {
namespace {

/// A ball that falls for one unit of time, and then bounces three times, each half as long as the last.
float fall_and_bounce(float t) {
    constexpr float total_time = 2.75f;
    float from_top = t * total_time;
    float half_arc = 1;
    while (from_top > half_arc && half_arc > 0.125f) {
        from_top -= half_arc * 1.5f;
        half_arc /= 2;
    }
    return 1 - half_arc * half_arc + from_top * from_top;
}

/// The `in` form of each family, in the order of `Ease`.
constexpr std::array<float (*)(float), 7> ease_families{
    [](float t) { return 1 - cos(t * pi / 2); },
    [](float t) { return t * t; },
    [](float t) { return t * t * t; },
    [](float t) { return (pow(2, 10 * t) - 1) / 1023; },
    [](float t) { return t * t * (2.7f * t - 1.7f); },
    [](float t) { return pow(2, 10 * (t - 1)) * cos((1 - t) * 6.5f * pi); },
    [](float t) { return 1 - fall_and_bounce(1 - t); },
};

} // namespace

float eased(Ease ease, float t) {
    if (!(t > 0)) return 0;
    if (t >= 1) return 1;
    if (ease == Ease::linear || ease > Ease::in_out_bounce) return t;

    const std::size_t index = static_cast<std::size_t>(ease) - 1;

    const auto in = ease_families[index / 3];
    switch (index % 3) {
    case 0: return in(t);
    case 1: return 1 - in(1 - t);
    default: return t < 0.5f ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
    }
}

} // namespace reprise
