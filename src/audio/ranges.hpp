#pragma once

#include <algorithm>
#include <cmath>

namespace reprise {

/// `value` brought into a range; NaN counts as `fallback`.
inline float clamped(float value, float low, float high, float fallback) {
    return std::isnan(value) ? fallback : std::clamp(value, low, high);
}

inline float clamped_volume(float volume) { return clamped(volume, 0, 16, 0); }
inline float clamped_fade(float seconds) { return clamped(seconds, 0, 3600, 0); }

} // namespace reprise
