#pragma once

#include "audio/mixer.hpp"
#include "support/files.hpp"

#include <reprise/assets/assets.hpp>

#include <sndfile.h>

#include <cmath>
#include <span>

namespace reprise::test {

using Samples = std::vector<float>;

inline constexpr int wav_of_floats = SF_FORMAT_WAV | SF_FORMAT_FLOAT;

inline Samples tone(double hertz, double seconds, int rate = Mixer::rate, double peak = 0.5) {
    Samples samples(std::lround(seconds * rate));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = static_cast<float>(peak * std::sin(2 * M_PI * hertz * static_cast<double>(i) / rate));
    }
    return samples;
}

/// A signal whose value tells the time: a tenth of the seconds since its start.
inline Samples ramp(int seconds, int rate) {
    Samples samples(seconds * rate);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<float>(i) / static_cast<float>(rate * 10);
    return samples;
}

/// The bytes of a sound file in one of libsndfile's formats.
inline std::string encoded(const Samples& samples, int format = wav_of_floats, int rate = Mixer::rate,
                           int channels = 1) {
    const TempDir dir;
    SF_INFO info{};
    info.samplerate = rate;
    info.channels = channels;
    info.format = format;
    SNDFILE* file = sf_open((dir / "sound").c_str(), SFM_WRITE, &info);
    if (!file) throw Error(sf_strerror(nullptr));
    sf_write_float(file, samples.data(), std::ssize(samples));
    sf_close(file);
    return read_text(dir / "sound");
}

/// Four bytes, the lowest first.
inline std::string little(std::size_t number) {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
    return bytes;
}

/// A chunk of a WAV file.
inline std::string chunk(const std::string& kind, const std::string& data) {
    return kind + little(data.size()) + data + std::string(data.size() % 2, '\0');
}

/// An ID3v2.4 tag with one frame.
inline std::string id3_tag(const std::string& kind, const std::string& data) {
    const auto size = [](std::size_t number) {
        std::string bytes;
        for (int shift = 21; shift >= 0; shift -= 7) bytes += static_cast<char>(number >> shift & 127);
        return bytes;
    };
    const std::string frame = kind + size(data.size()) + std::string(2, '\0') + data;
    return std::string("ID3\4\0\0", 6) + size(frame.size()) + frame;
}

struct Stereo {
    Samples left{};
    Samples right{};

    void append(std::span<const float> interleaved) {
        for (std::size_t i = 0; i < interleaved.size(); ++i) (i % 2 ? right : left).push_back(interleaved[i]);
    }
};

/// Runs a mixer for so many sixtieths of a second, as a game would.
inline Stereo listen(Mixer& mixer, int ticks) {
    Stereo heard;
    Samples block(Mixer::rate / 60 * 2);
    for (int tick = 0; tick < ticks; ++tick) {
        mixer.update();
        mixer.mix(block);
        heard.append(block);
    }
    return heard;
}

/// The peak of the sine of that frequency within `samples`, which should hold a whole number of its periods.
inline double level_of(double hertz, std::span<const float> samples) {
    double in_phase = 0;
    double across = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double angle = 2 * M_PI * hertz * static_cast<double>(i) / Mixer::rate;
        in_phase += samples[i] * std::sin(angle);
        across += samples[i] * std::cos(angle);
    }
    return 2 * std::hypot(in_phase, across) / static_cast<double>(samples.size());
}

inline float peak_of(std::span<const float> samples) {
    float peak = 0;
    for (const float sample : samples) peak = std::max(peak, std::abs(sample));
    return peak;
}

/// The largest difference between two signals, as far as both go.
inline float error_between(std::span<const float> a, std::span<const float> b) {
    float error = 0;
    for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) error = std::max(error, std::abs(a[i] - b[i]));
    return error;
}

/// A click shows as a large jump between neighbours.
inline float largest_jump(std::span<const float> samples) { return error_between(samples, samples.subspan(1)); }

inline Sound add_sound(Assets& assets, const std::string& name, Samples samples, int rate = Mixer::rate,
                       int channels = 1) {
    return assets.add(name, SoundClip{rate, channels, std::make_shared<const Samples>(std::move(samples))});
}

inline Music add_music(Assets& assets, const std::string& name, const Samples& samples, int rate = Mixer::rate) {
    return assets.add(name,
                      MusicTrack{name, std::make_shared<const std::string>(encoded(samples, wav_of_floats, rate))});
}

} // namespace reprise::test
