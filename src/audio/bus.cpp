#include "audio/bus.hpp"

#include <reprise/audio/soundtrack.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace reprise {
namespace {

/// Keeps what decays from becoming subnormal, which is slow. It is far below a float's last bit.
constexpr double subnormal_offset = 1e-30;

/// Follows the steps that a fade takes on each tick, with a time constant of 8 ms.
double smoothed(double value, double target) {
    const double gap = target - value;
    return std::abs(gap) < 1e-6 ? target : value + gap / (0.008 * Soundtrack::rate);
}

} // namespace

void AudioBus::control(const BusControls& controls) {
    gain_ = controls.gain;
    cutoff_ = controls.cutoff;
    reverb_amount_ = controls.reverb_amount;
    reverb_seconds_ = controls.reverb_seconds;
    reverb_damping_ = controls.reverb_damping;
    reverb_cuts_ = controls.reverb_cuts;
    ducked_ = controls.ducked;
    ducking_speed_ = controls.ducking_speed;
    if (controls.reverb_amount > 0 && !owned_reverberator_) {
        owned_reverberator_ = std::make_unique<Reverberator>();
        reverberator_ = owned_reverberator_.get();
    }
}

AudioBus::Levels AudioBus::targets() const {
    const double cutoff = cutoff_;
    return {.gain = gain_,
            .filtered = cutoff < SetBus::no_low_pass ? 1.0 : 0.0,
            .log_cutoff = std::log(std::tan(std::numbers::pi * cutoff / Soundtrack::rate)),
            .send = reverb_amount_,
            .ducked = ducked_};
}

/// A Butterworth filter in the trapezoidal form, which stays stable while its cutoff moves.
void AudioBus::low_pass(std::array<double, 2>& frame) {
    if (levels_.filtered == 0) {
        band_ = {};
        low_ = frame;
        return;
    }
    const double warped = std::exp(levels_.log_cutoff);
    const double scale = 1 / (1 + warped * (warped + std::numbers::sqrt2));
    for (std::size_t side = 0; side < 2; ++side) {
        const double band = (band_[side] + warped * (frame[side] - low_[side])) * scale;
        const double low = low_[side] + warped * band;
        band_[side] = 2 * band - band_[side];
        low_[side] = 2 * low - low_[side];
        frame[side] += (low - frame[side]) * levels_.filtered;
    }
}

void AudioBus::add_reverb(std::array<double, 2>& frame, Reverberator& reverberator, int cuts) {
    if (cuts != cuts_made_) ringing_ -= 1 / (0.01 * Soundtrack::rate);
    if (ringing_ <= 0) {
        reverberator.clear();
        cuts_made_ = cuts;
        ringing_ = 1;
    }
    const auto wet =
        reverberator.process({frame[0] * levels_.send + subnormal_offset, frame[1] * levels_.send + subnormal_offset});
    frame = {frame[0] + wet[0] * ringing_, frame[1] + wet[1] * ringing_};
}

void AudioBus::process(std::span<float> samples) noexcept {
    const Levels target = targets();
    const double ducking_step = static_cast<double>(ducking_speed_) / Soundtrack::rate;
    Reverberator* const reverberator = reverberator_;
    const int cuts = reverb_cuts_;
    if (!reverberator) cuts_made_ = cuts;
    if (reverberator) reverberator->tune(reverb_seconds_, reverb_damping_);

    for (std::size_t at = 0; at + 1 < samples.size(); at += 2) {
        if (silent_frames_ >= frames_to_sleep) {
            if (samples[at] == 0 && samples[at + 1] == 0) continue;
            // With nothing to be heard, there was nothing to glide through.
            levels_ = target;
            cuts_made_ = cuts;
            ringing_ = 1;
            silent_frames_ = 0;
        }
        levels_ = {smoothed(levels_.gain, target.gain), smoothed(levels_.filtered, target.filtered),
                   smoothed(levels_.log_cutoff, target.log_cutoff), smoothed(levels_.send, target.send),
                   std::clamp(target.ducked, levels_.ducked - ducking_step, levels_.ducked + ducking_step)};

        std::array<double, 2> frame{samples[at], samples[at + 1]};
        const bool has_input = frame[0] != 0 || frame[1] != 0;
        if (levels_.filtered > 0) frame = {frame[0] + subnormal_offset, frame[1] + subnormal_offset};
        low_pass(frame);
        if (reverberator) add_reverb(frame, *reverberator, cuts);
        samples[at] = static_cast<float>(frame[0] * levels_.gain * levels_.ducked);
        samples[at + 1] = static_cast<float>(frame[1] * levels_.gain * levels_.ducked);

        silent_frames_ = has_input || std::abs(frame[0]) + std::abs(frame[1]) > 1e-6 ? 0 : silent_frames_ + 1;
        if (silent_frames_ < frames_to_sleep) continue;
        band_ = low_ = {};
        if (reverberator) reverberator->clear();
    }
}

} // namespace reprise
