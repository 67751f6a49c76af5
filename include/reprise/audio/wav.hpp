#pragma once

#include <memory>
#include <span>
#include <string>

namespace reprise {

/// Writes the mixer's output as a 16-bit WAV file. Each call throws an `Error` with the file and cause if it fails.
class WavWriter {
public:
    /// Makes the file, or empties it.
    explicit WavWriter(const std::string& file);
    /// Completes the file.
    ~WavWriter();

    /// Appends interleaved stereo samples at `Soundtrack::rate`.
    void write(std::span<const float> samples);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
