#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace reprise {

/// A feedback delay network of eight lines, behind two all-pass filters on each side that thicken the first echoes.
class Reverberator {
public:
    Reverberator();

    void tune(float seconds, float damping) noexcept;
    /// Takes one stereo frame, and gives the reverberation alone.
    std::array<double, 2> process(std::array<double, 2> input) noexcept;
    void clear() noexcept;

private:
    static constexpr std::size_t lines = 8;

    struct DelayLine {
        std::vector<float> samples;
        std::size_t at = 0;

        double read() const { return samples[at]; }
        void write(double sample);
    };

    std::array<DelayLine, lines + 4> delays_;
    std::array<double, lines> feedback_{};
    std::array<double, lines> damped_{};
    double damping_ = 0;
    double input_gain_ = 0;
    float seconds_ = 0;
};

} // namespace reprise
