#include "audio/jukebox.hpp"

#include "audio/ranges.hpp"
#include "sim/internal.hpp"

#include <reprise/assets/assets.hpp>

namespace reprise {

void Jukebox::play(const PlayMusic& request, double from_seconds) {
    if (detail::continues(request, wanted_)) {
        wanted_.volume = request.volume;
        return;
    }
    if (request.music) track_ = assets_->get(request.music);
    stop(request.fade_seconds);
    if (!request.music) return;
    wanted_ = request;
    cue_ = from_seconds > 0 ? from_seconds : 0;
}

void Jukebox::stop(float fade_seconds) {
    for (Deck& deck : decks_) deck.voice.stop(usable_fade(fade_seconds));
    wanted_ = {};
    cue_.reset();
    current_ = nullptr;
}

void Jukebox::start(float volume) {
    const auto vacant = std::ranges::find_if(decks_, [](const Deck& deck) { return !deck.voice.is_playing(); });
    if (vacant == decks_.end()) {
        // Cut the fades short; the next update finds a deck.
        for (Deck& deck : decks_) deck.voice.stop(0);
        return;
    }
    current_ = &*vacant;
    current_->stream = std::make_unique<MusicStream>(track_, wanted_, *cue_);
    cue_.reset();
    MusicStream& stream = *current_->stream;
    stream.refill();
    current_->volume = usable_volume(wanted_.volume);
    current_->steer(volume);
    current_->voice.start({.samples = stream.ring(),
                           .channels = stream.format().channels,
                           .rate = stream.format().rate,
                           .stream = &stream},
                          usable_fade(wanted_.fade_seconds));
}

void Jukebox::update(float volume) {
    const bool was_reloaded =
        current_ && assets_->is_loaded(wanted_.music.id) && assets_->get(wanted_.music).bytes != track_.bytes;
    if (was_reloaded) {
        PlayMusic again = wanted_;
        again.fade_seconds = 0.05f;
        const double seconds = current_->stream->seconds();
        stop(again.fade_seconds);
        play(again, seconds);
    }

    if (current_) current_->volume = usable_volume(wanted_.volume);
    for (Deck& deck : decks_) {
        if (deck.voice.is_playing()) {
            deck.stream->refill();
            deck.steer(volume);
        } else {
            deck.stream.reset();
            if (current_ == &deck) current_ = nullptr;
        }
    }
    if (cue_) start(volume);
}

void Jukebox::mix_into(std::span<float> output, VoiceBuffers& buffers) noexcept {
    for (Deck& deck : decks_) deck.voice.mix_into(output, buffers);
}

} // namespace reprise
