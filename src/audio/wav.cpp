#include <reprise/audio/mixer.hpp>
#include <reprise/audio/wav.hpp>

#include "core/fail.hpp"

#include <sndfile.h>

namespace reprise {

struct WavWriter::State {
    std::string name;
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file{nullptr, sf_close};
    std::uint64_t samples = 0;
};

WavWriter::WavWriter(const std::string& file) : state_(std::make_unique<State>()) {
    SF_INFO format{};
    format.samplerate = Mixer::rate;
    format.channels = Mixer::channels;
    format.format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    state_->name = file;
    state_->file.reset(sf_open(file.c_str(), SFM_WRITE, &format));
    if (!state_->file) fail("{}: cannot write it: {}", file, sf_strerror(nullptr));
    sf_command(state_->file.get(), SFC_SET_CLIPPING, nullptr, SF_TRUE);
}

WavWriter::~WavWriter() = default;

void WavWriter::write(std::span<const float> samples) {
    constexpr std::uint64_t most_samples = std::uint64_t{6} * 60 * 60 * Mixer::rate * Mixer::channels;
    state_->samples += samples.size();
    if (state_->samples > most_samples) fail("{}: a WAV file holds six hours at most", state_->name);
    if (sf_write_float(state_->file.get(), samples.data(), std::ssize(samples)) != std::ssize(samples)) {
        fail("{}: cannot write it: {}", state_->name, sf_strerror(state_->file.get()));
    }
}

} // namespace reprise
