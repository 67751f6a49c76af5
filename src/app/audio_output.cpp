#include "app/audio_output.hpp"

#include "app/outputs.hpp"
#include "app/warn.hpp"

#include <utility>

namespace reprise {

AudioOutput::AudioOutput(Simulation& simulation, int voices)
    : soundtrack_(std::in_place, simulation, SoundtrackOptions{voices}) {
    try {
        speaker_ = open_speaker(*soundtrack_);
    } catch (const Error& error) {
        warn("{}; playing without sound", error.what());
        soundtrack_.reset();
    }
}

void AudioOutput::set_speed(double speed) {
    if (!soundtrack_) return;
    const bool was_open = std::exchange(is_open_, speaker_->is_open());
    const bool resumes = speed != speed_ && (speed == 1 || speed_ == 0);
    if (resumes || (is_open_ && !was_open)) soundtrack_->skip();
    speed_ = speed;
}

void AudioOutput::update(const Settings& settings) {
    if (!soundtrack_ || !is_open_) return;
    soundtrack_->set_volumes(speed_ > 0 ? volumes_of(settings) : Volumes{0, 0, 0}, settings.bus_volumes);
    soundtrack_->update();
    speaker_->keep_playing();
}

} // namespace reprise
