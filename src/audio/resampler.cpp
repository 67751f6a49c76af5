#include "audio/resampler.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace reprise {
namespace {

// To speed a sound up, the kernel is stretched so that it cuts off lower. Stretches are rounded up to a fixed set, so
// that the weights of each lie in rows and the audio thread computes none.
constexpr int stretches_to_an_octave = 6;
constexpr int stretch_octaves = 7;
constexpr int kernel_reach = 24;
constexpr int kernel_points_to_a_sample = 256;
/// Taps come in multiples of this, and so many sums run side by side, which a compiler turns into SIMD.
constexpr std::size_t tap_lanes = 4;

static_assert(Resampler::max_step == 1 << stretch_octaves);
static_assert(Resampler::max_reach == kernel_reach * Resampler::max_step);

double bessel_i0(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; k < 20; ++k) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

/// The right half of a sinc under a Kaiser window, whose stopband begins at half the sample rate.
std::vector<float> sinc_kernel() {
    constexpr double cutoff = 0.4525;
    constexpr double beta = 7.1;
    std::vector<float> kernel(kernel_reach * kernel_points_to_a_sample + 1);
    for (std::size_t i = 0; i < kernel.size(); ++i) {
        const double time = static_cast<double>(i) / kernel_points_to_a_sample;
        const double angle = 2 * std::numbers::pi * cutoff * time;
        const double window = bessel_i0(beta * std::sqrt(1 - time * time / (kernel_reach * kernel_reach)));
        kernel[i] = static_cast<float>(i == 0 ? window : window * std::sin(angle) / angle);
    }
    return kernel;
}

float kernel_at(std::span<const float> kernel, double time) {
    const double place = std::abs(time) * kernel_points_to_a_sample;
    const auto index = static_cast<std::size_t>(place);
    if (index + 1 >= kernel.size()) return 0;
    return kernel[index] + (kernel[index + 1] - kernel[index]) * static_cast<float>(place - static_cast<double>(index));
}

} // namespace

Resampler::Resampler(std::span<const float> kernel, double stretch)
    : taps_(static_cast<std::size_t>(std::ceil(2 * kernel_reach * stretch / tap_lanes)) * tap_lanes),
      phases_(static_cast<std::size_t>(std::ceil(64 / stretch))), weights_((phases_ + 1) * taps_) {
    for (std::size_t phase = 0; phase <= phases_; ++phase) {
        const std::span row = std::span(weights_).subspan(phase * taps_, taps_);
        const double center = static_cast<double>(reach() - 1) + static_cast<double>(phase) / phases_;
        double sum = 0;
        for (std::size_t tap = 0; tap < taps_; ++tap) {
            row[tap] = kernel_at(kernel, (static_cast<double>(tap) - center) / stretch);
            sum += row[tap];
        }
        for (float& weight : row) weight = static_cast<float>(weight / sum);
    }
}

const Resampler& Resampler::for_step(double step) {
    static const std::vector<Resampler> filters = [] {
        const std::vector<float> kernel = sinc_kernel();
        std::vector<Resampler> made;
        for (int level = 0; level <= stretches_to_an_octave * stretch_octaves; ++level) {
            made.push_back({kernel, std::exp2(static_cast<double>(level) / stretches_to_an_octave)});
        }
        return made;
    }();
    const double level = std::ceil(std::log2(std::max(step, 1.0)) * stretches_to_an_octave);
    return filters[std::min(static_cast<std::size_t>(level), filters.size() - 1)];
}

std::size_t Resampler::input_size(double fraction, double step, std::size_t values) const {
    return static_cast<std::size_t>(fraction + static_cast<double>(values - 1) * step) + taps_;
}

void Resampler::run(std::span<const float> input, double fraction, double step,
                    std::span<float> output) const noexcept {
    const auto phases = static_cast<double>(phases_);
    for (int i = 0; i < std::ssize(output); ++i) {
        const double position = fraction + i * step;
        const int whole = static_cast<int>(position);
        const double phase = (position - whole) * phases;
        const int row = static_cast<int>(phase);
        const float* samples = input.data() + whole;
        const float* before = weights_.data() + row * taps_;
        const float* after = before + taps_;

        float by_before[tap_lanes] = {};
        float by_after[tap_lanes] = {};
        for (std::size_t tap = 0; tap < taps_; tap += tap_lanes) {
            for (std::size_t lane = 0; lane < tap_lanes; ++lane) {
                by_before[lane] += samples[tap + lane] * before[tap + lane];
                by_after[lane] += samples[tap + lane] * after[tap + lane];
            }
        }
        const auto blend = static_cast<float>(phase - row);
        float value = 0;
        for (std::size_t lane = 0; lane < tap_lanes; ++lane) {
            value += by_before[lane] + (by_after[lane] - by_before[lane]) * blend;
        }
        output[i] = value;
    }
}

} // namespace reprise
