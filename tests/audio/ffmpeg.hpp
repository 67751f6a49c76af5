#pragma once

#include "signals.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

#include <cstring>

namespace reprise::test {

/// Makes sound files with ffmpeg, and decodes them with it for comparison.
class FfmpegFiles : public testing::Test {
protected:
    /// Runs ffmpeg with the words of `options`, then `output`, and returns its standard output.
    static std::string ffmpeg(std::vector<std::string> command, const std::string& options, const std::string& output) {
        command.insert(command.begin(), {"ffmpeg", "-nostdin", "-y", "-v", "error"});
        std::istringstream words(options);
        for (std::string word; words >> word;) command.push_back(word);
        command.push_back(output);
        const Outcome outcome = run(command);
        if (outcome.status != 0) throw Error("ffmpeg failed: " + outcome.err);
        return outcome.out;
    }

    /// The arguments for an input that has a rising tone of its own in each channel.
    static std::vector<std::string> sweeps(int channels, int rate, double seconds, const std::string& layout = "") {
        std::string source = "aevalsrc=";
        for (int channel = 0; channel < channels; ++channel) {
            source += (channel > 0 ? "|" : "") + ("0.2*sin(2*PI*(" + std::to_string(200 + 170 * channel) + "+90*t)*t)");
        }
        source += ":s=" + std::to_string(rate) + ":d=" + std::to_string(seconds);
        return {"-f", "lavfi", "-i", layout.empty() ? source : source + ":c=" + layout};
    }

    /// The bytes of a new file, whose format comes from the end of its name.
    std::string made(const std::string& file, const std::string& options,
                     std::vector<std::string> input = sweeps(2, 48000, 1.5)) const {
        ffmpeg(std::move(input), options, dir / file);
        return read_text(dir / file);
    }

    Samples decoded_by_ffmpeg(const std::string& file, int channels) const {
        const std::string bytes = ffmpeg({"-i", dir / file}, "-vn -f f32le -ac " + std::to_string(channels), "-");
        Samples samples(bytes.size() / sizeof(float));
        std::memcpy(samples.data(), bytes.data(), bytes.size());
        return samples;
    }

    SoundClip loaded(const std::string& file, const std::string& bytes) const {
        const Assets own;
        return own.get(own.open<SoundClip>(dir.write(file, bytes)));
    }

    TempDir dir;
};

} // namespace reprise::test
