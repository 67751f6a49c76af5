#include "platform/page_mixer.hpp"

#include "core/internal.hpp"

#include <emscripten.h>

// clang-format off
EM_JS(bool, reprise_sound_exists, (), { return !!Module.page.sound; });
EM_JS(bool, reprise_sound_is_open, (), { return Module.page.sound.isOpen(); });
EM_JS(int, reprise_sound_start, (int channels, int rate, double first, bool fadesIn), {
    return Module.page.sound.start(channels, rate, first, fadesIn);
});
EM_JS(void, reprise_sound_append, (int voice, const float* samples, int count, bool isLast), {
    Module.page.sound.append(voice, HEAPF32.slice(samples >>> 2, (samples >>> 2) + count), isLast);
});
EM_JS(double, reprise_sound_control, (int voice, float left, float right, float pitch, double fadeSpeed, int bus), {
    return Module.page.sound.control(voice, left, right, pitch, fadeSpeed, bus);
});
EM_JS(void, reprise_sound_control_bus, (int bus, float gain, float cutoff, float amount, float seconds, float damping,
                                        int cuts, float ducked, float duckingSpeed), {
    Module.page.sound.controlBus(bus, {gain, cutoff, amount, seconds, damping, cuts, ducked, duckingSpeed});
});
EM_JS(void, reprise_sound_flush, (), { Module.page.sound.flush(); });
// clang-format on

namespace reprise {

PageMixer::PageMixer() {
    if (!reprise_sound_exists()) fail("no audio device (the game is not in a page)");
}

bool PageMixer::is_open() { return reprise_sound_is_open(); }

int PageMixer::start(int channels, int rate, std::uint64_t first, bool fades_in) {
    return reprise_sound_start(channels, rate, static_cast<double>(first), fades_in);
}

void PageMixer::append(int voice, std::span<const float> samples, bool is_last) {
    reprise_sound_append(voice, samples.data(), static_cast<int>(samples.size()), is_last);
}

std::optional<std::uint64_t> PageMixer::control(int voice, const Controls& controls) {
    const double position =
        reprise_sound_control(voice, controls.left, controls.right, controls.pitch, controls.fade_speed, controls.bus);
    if (position < 0) return std::nullopt;
    return static_cast<std::uint64_t>(position);
}

void PageMixer::control_bus(int bus, const BusControls& controls) {
    reprise_sound_control_bus(bus, controls.gain, controls.cutoff, controls.reverb_amount, controls.reverb_seconds,
                              controls.reverb_damping, controls.reverb_cuts, controls.ducked, controls.ducking_speed);
}

void PageMixer::flush() { reprise_sound_flush(); }

} // namespace reprise
