#include "audio/music_player.hpp"

#include "audio/ranges.hpp"
#include "sim/internal.hpp"

namespace reprise {

void MusicPlayer::Slot::set_params(float music_volume, Buses& buses) {
    const float gain = volume * music_volume;
    voice.set_params({gain, gain}, 1, buses.route(bus, gain > 0));
}

void MusicPlayer::play(const PlayMusic& request, double from_seconds) {
    if (detail::continues(request, wanted_)) {
        wanted_.volume = request.volume;
        wanted_.bus = request.bus;
        return;
    }
    if (request.music) track_ = assets_->get(request.music);
    stop(request.fade_seconds);
    if (!request.music) return;
    wanted_ = request;
    pending_start_ = from_seconds > 0 ? from_seconds : 0;
}

void MusicPlayer::stop(float fade_seconds) {
    for (Slot& slot : slots_) slot.voice.stop(clamped_fade(fade_seconds));
    wanted_ = {};
    pending_start_.reset();
    current_ = nullptr;
}

void MusicPlayer::start(float volume, Buses& buses) {
    const auto vacant = std::ranges::find_if(slots_, [](const Slot& slot) { return !slot.voice.is_playing(); });
    if (vacant == slots_.end()) {
        // Cut the fades short; the next update finds a slot.
        for (Slot& slot : slots_) slot.voice.stop(0);
        return;
    }
    current_ = &*vacant;
    current_->stream = std::make_unique<MusicStream>(track_, wanted_, *pending_start_);
    pending_start_.reset();
    MusicStream& stream = *current_->stream;
    stream.refill();
    current_->volume = clamped_volume(wanted_.volume);
    current_->bus = wanted_.bus;
    current_->set_params(volume, buses);
    current_->voice.start({.samples = stream.ring(),
                           .channels = stream.format().channels,
                           .rate = stream.format().rate,
                           .stream = &stream},
                          clamped_fade(wanted_.fade_seconds));
}

void MusicPlayer::update(float volume, Buses& buses) {
    const bool was_reloaded =
        current_ && assets_->is_loaded(wanted_.music.id) && assets_->get(wanted_.music).bytes != track_.bytes;
    if (was_reloaded) {
        PlayMusic again = wanted_;
        again.fade_seconds = 0.05f;
        const double seconds = current_->stream->seconds();
        stop(again.fade_seconds);
        play(again, seconds);
    }

    if (current_) {
        current_->volume = clamped_volume(wanted_.volume);
        current_->bus = wanted_.bus;
    }
    for (Slot& slot : slots_) {
        if (slot.voice.is_playing()) {
            slot.stream->refill();
            slot.set_params(volume, buses);
        } else {
            slot.stream.reset();
            if (current_ == &slot) current_ = nullptr;
        }
    }
    if (pending_start_) start(volume, buses);
}

void MusicPlayer::mix_into(Buses& buses, VoiceBuffers& buffers) noexcept {
    for (Slot& slot : slots_) buses.add(slot.voice, buffers);
}

void MusicPlayer::forward_to(RemoteMixer& remote) {
    for (Slot& slot : slots_) slot.voice.forward_to(remote);
}

} // namespace reprise
