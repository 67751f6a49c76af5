#include "app/audio_output.hpp"

#include "platform/internal.hpp"

namespace reprise {
namespace {

class PageSpeaker final : public AudioSink {
public:
    explicit PageSpeaker(Soundtrack& soundtrack) : soundtrack_(soundtrack) {}

    bool is_open() override { return mixer_.is_open(); }

    void keep_playing() override {
        mixer_.play(soundtrack_);
        mixer_.flush();
    }

private:
    Soundtrack& soundtrack_;
    PageMixer mixer_;
};

} // namespace

std::unique_ptr<AudioSink> open_speaker(Soundtrack& soundtrack) { return std::make_unique<PageSpeaker>(soundtrack); }

} // namespace reprise
