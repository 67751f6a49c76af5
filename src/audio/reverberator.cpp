#include "audio/reverberator.hpp"

#include <reprise/audio/soundtrack.hpp>

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// In frames: the lines', and then the all-pass filters'. They are primes, so that their echoes seldom coincide.
constexpr std::array<std::size_t, 12> delay_lengths{1109, 1373, 1621, 1901, 2179, 2473, 2791, 3121, 149, 401, 181, 347};

} // namespace

void Reverberator::DelayLine::write(double sample) {
    samples[at] = static_cast<float>(sample);
    if (++at == samples.size()) at = 0;
}

Reverberator::Reverberator() {
    for (std::size_t i = 0; i < delays_.size(); ++i) delays_[i].samples.resize(delay_lengths[i]);
}

void Reverberator::tune(float seconds, float damping) noexcept {
    damping_ = 0.85 * damping;
    if (seconds == seconds_) return;
    seconds_ = seconds;
    double loss = 0;
    for (std::size_t i = 0; i < lines; ++i) {
        const double trips = static_cast<double>(seconds) * Soundtrack::rate / static_cast<double>(delay_lengths[i]);
        feedback_[i] = std::pow(0.001, 1 / trips);
        loss += (1 - feedback_[i] * feedback_[i]) / lines;
    }
    // As much power goes in as the lines lose, so a long reverb is no louder than a short one.
    input_gain_ = std::sqrt(loss);
}

std::array<double, 2> Reverberator::process(std::array<double, 2> input) noexcept {
    for (std::size_t i = 0; i < 4; ++i) {
        DelayLine& delay = delays_[lines + i];
        double& sample = input[i / 2];
        const double delayed = delay.read();
        const double fed = sample + 0.6 * delayed;
        delay.write(fed);
        sample = delayed - 0.6 * fed;
    }

    std::array<double, 2> output{};
    std::array<double, lines> mixed{};
    for (std::size_t i = 0; i < lines; ++i) {
        const double delayed = delays_[i].read();
        output[i % 2] += delayed / 2;
        damped_[i] = delayed + (damped_[i] - delayed) * damping_;
        mixed[i] = damped_[i] * feedback_[i];
    }
    // A Hadamard matrix feeds each line into every other, and keeps the power.
    for (std::size_t stride = 1; stride < lines; stride *= 2) {
        for (std::size_t i = 0; i < lines; ++i) {
            if (i & stride) continue;
            const double difference = mixed[i] - mixed[i + stride];
            mixed[i] += mixed[i + stride];
            mixed[i + stride] = difference;
        }
    }
    constexpr double root_of_an_eighth = 0.35355339059327373;
    for (std::size_t i = 0; i < lines; ++i) delays_[i].write(mixed[i] * root_of_an_eighth + input[i % 2] * input_gain_);
    return output;
}

void Reverberator::clear() noexcept {
    for (DelayLine& delay : delays_) std::ranges::fill(delay.samples, 0.0f);
    damped_ = {};
}

} // namespace reprise
