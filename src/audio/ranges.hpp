#pragma once

#include <algorithm>
#include <cmath>

namespace reprise {

/// `value` brought into a range; NaN counts as `usual`.
inline float within(float value, float low, float high, float usual) {
    return std::isnan(value) ? usual : std::clamp(value, low, high);
}

inline float usable_volume(float volume) { return within(volume, 0, 16, 0); }
inline float usable_fade(float seconds) { return within(seconds, 0, 3600, 0); }

} // namespace reprise
