#include <reprise/audio/soundtrack.hpp>
#include <reprise/audio/wav.hpp>

#include "audio/desktop/sound_file.hpp"
#include "core/internal.hpp"

namespace reprise {

struct WavWriter::State {
    std::string name;
    SoundFile file;
    std::uint64_t samples = 0;
};

WavWriter::WavWriter(const std::string& file) {
    SF_INFO format{};
    format.samplerate = Soundtrack::rate;
    format.channels = Soundtrack::channels;
    format.format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    // To libsndfile, a lone dash is the standard output.
    const std::string path = file == "-" ? "./-" : file;
    const auto open = [&] { return sf_open(path.c_str(), SFM_WRITE, &format); };
    state_ = std::make_unique<State>(State{file, open_sound_file(open, file + ": cannot write it")});
    sf_command(state_->file.get(), SFC_SET_CLIPPING, nullptr, SF_TRUE);
}

WavWriter::~WavWriter() = default;

void WavWriter::write(std::span<const float> samples) {
    constexpr std::uint64_t most_samples = std::uint64_t{6} * 60 * 60 * Soundtrack::rate * Soundtrack::channels;
    state_->samples += samples.size();
    if (state_->samples > most_samples) fail("{}: a WAV file holds six hours at most", state_->name);
    if (sf_write_float(state_->file.get(), samples.data(), std::ssize(samples)) != std::ssize(samples)) {
        fail("{}: cannot write it: {}", state_->name, sf_strerror(state_->file.get()));
    }
}

} // namespace reprise
