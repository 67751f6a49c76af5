#include "signals.hpp"

#include <gtest/gtest.h>

namespace reprise::test::resampling {

constexpr double peak = 0.5;
/// The mixer's promise is 60 dB.
constexpr double false_tone_limit = peak * 0.001;

/// A twentieth of a second of a looping tone, after the start has died away.
Samples played(double hertz, int rate, float pitch) {
    Assets assets;
    Mixer mixer(assets);
    const Sound sound = add_sound(assets, "tone", tone(hertz, 0.04, rate, peak), rate);
    mixer.effects.play(PlaySound{.sound = sound, .pitch = pitch, .loop = true});
    listen(mixer, 4);
    return listen(mixer, 3).left;
}

/// The peak of what is left once the tone of that frequency is taken out: the sum of all false tones.
double remainder_of(double hertz, const Samples& samples) {
    const auto angle = [&](std::size_t i) { return 2 * M_PI * hertz * static_cast<double>(i) / Mixer::rate; };
    // The tone need not have a whole number of periods here, so it is fitted by least squares.
    double sin_sin = 0, cos_cos = 0, sin_cos = 0, with_sin = 0, with_cos = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double sine = std::sin(angle(i)), cosine = std::cos(angle(i));
        sin_sin += sine * sine;
        cos_cos += cosine * cosine;
        sin_cos += sine * cosine;
        with_sin += samples[i] * sine;
        with_cos += samples[i] * cosine;
    }
    const double determinant = sin_sin * cos_cos - sin_cos * sin_cos;
    const double in_phase = (with_sin * cos_cos - with_cos * sin_cos) / determinant;
    const double across = (with_cos * sin_sin - with_sin * sin_cos) / determinant;
    double most = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        most = std::max(most, std::abs(samples[i] - in_phase * std::sin(angle(i)) - across * std::cos(angle(i))));
    }
    return most;
}

TEST(Resampling, FalseTonesLie60DecibelsDownAtAnyRateAndPitch) {
    double worst = 0;
    for (const int rate : {8000, 11025, 22050, 44100, 48000, 96000, 192000, 384000}) {
        for (const float pitch : {0.0625f, 0.71f, 1.0f, 1.06f, 2.0f, 5.3f, 16.0f}) {
            for (const double share : {0.03, 0.13, 0.27, 0.4, 0.46, 0.495}) {
                // A whole number of periods fits the loop.
                const double hertz = 25 * std::floor(share * rate / 25);
                const Samples heard = played(hertz, rate, pitch);
                const bool is_too_high = hertz * pitch >= Mixer::rate / 2.0;
                const double false_tones = is_too_high ? peak_of(heard) : remainder_of(hertz * pitch, heard);
                EXPECT_LT(false_tones, false_tone_limit) << hertz << " Hz at " << rate << " times " << pitch;
                worst = std::max(worst, false_tones);
            }
        }
    }
    RecordProperty("worst_decibels", std::to_string(20 * std::log10(worst / peak)));
}

TEST(Resampling, TrueTonesKeepTheirLevel) {
    EXPECT_NEAR(level_of(4400, played(4400, 11025, 1)), peak, 0.001);
    EXPECT_NEAR(level_of(17500, played(17500, 44100, 1)), peak, 0.001);
    EXPECT_NEAR(level_of(19000, played(19000, 192000, 1)), peak, 0.001);
    EXPECT_NEAR(level_of(17000, played(16000, 48000, 1.0625f)), peak, 0.001);
}

TEST(Resampling, MusicHasNoFalseTonesEither) {
    for (const auto& [hertz, rate] : {std::pair(3000, 11025), std::pair(19000, 44100), std::pair(30000, 96000)}) {
        Assets assets;
        Mixer mixer(assets);
        mixer.music.play(PlayMusic{add_music(assets, "tone", tone(hertz, 3, rate, peak), rate)});
        listen(mixer, 1);
        const Samples heard = listen(mixer, 200).left;
        EXPECT_LT(hertz > 24000 ? peak_of(heard) : remainder_of(hertz, heard), false_tone_limit) << rate;
    }
}

TEST(Resampling, StereoKeepsItsSides) {
    Assets assets;
    Mixer mixer(assets);
    mixer.effects.play(PlaySound{.sound = add_sound(assets, "wide", {0.25f, -0.5f}, 44100, 2), .loop = true});
    const Stereo heard = listen(mixer, 1);
    EXPECT_NEAR(heard.left.back(), 0.25, 1e-6);
    EXPECT_NEAR(heard.right.back(), -0.5, 1e-6);
}

} // namespace reprise::test::resampling
