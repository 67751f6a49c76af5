#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace reprise {

/// A windowed-sinc filter that finds a signal's values between its samples. It passes 81% of the band that the input
/// and the output share, and all above that band, images and aliases alike, lies 70 dB down.
class Resampler {
public:
    /// The most input samples to an output sample: 384 kHz, pitched up 16 times.
    static constexpr int max_step = 128;
    static constexpr std::size_t max_reach = 24 * max_step;

    /// The filter for moving `step` input samples for each output sample. Only the first call allocates.
    static const Resampler& for_step(double step);

    /// A value at position `p` draws on the samples from `floor(p) - reach() + 1` to `floor(p) + reach()`.
    std::size_t reach() const { return taps_ / 2; }
    /// How many samples `run` needs for so many values.
    std::size_t input_size(double fraction, double step, std::size_t values) const;
    /// Fills `output` with values `step` apart. The first lies `fraction` after `input[reach() - 1]`.
    void run(std::span<const float> input, double fraction, double step, std::span<float> output) const noexcept;

private:
    Resampler(std::span<const float> kernel, double stretch);

    std::size_t taps_;
    std::size_t phases_;
    /// A row of `taps_` for each phase, and one more. A position between two phases blends their rows.
    std::vector<float> weights_;
};

} // namespace reprise
