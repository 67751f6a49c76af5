// Sound, mixed with no device. beep.wav and music/theme.wav each hold 0.25 for a tenth of a second.
#include "assets.hpp"
#include "stage.hpp"

#include <reprise/audio/clips.hpp>
#include <reprise/audio/soundtrack.hpp>
#include <reprise/audio/wav.hpp>

namespace compat {

CASE(sound_files_load_and_are_written) {
    const rp::Assets files{"assets"};
    const rp::SoundClip& beep = files.get(assets::beep);
    CHECK(beep.rate == 8000 && beep.channels == 1 && beep.frames() == 800 && near(beep.samples->at(400), 0.25));
    CHECK(beep.memory() > 0 && rp::SoundClip::max_frames >= 1 << 25);
    const rp::MusicTrack& theme = files.get(assets::music::theme);
    CHECK(contains(theme.name, "theme.wav") && theme.bytes->starts_with("RIFF") && near(theme.seconds, 0.1));

    const Scratch scratch;
    rp::WavWriter{scratch.path("out.wav")}.write(std::vector<float>(20, 0.5f));
    const rp::SoundClip& out = files.get(files.open<rp::SoundClip>(scratch.path("out.wav")));
    CHECK(out.rate == rp::Soundtrack::rate && out.channels == rp::Soundtrack::channels && out.frames() == 10);
}

CASE(events_steer_the_mix) {
    Stage stage;
    rp::Soundtrack sound{stage.sim, rp::SoundtrackOptions{.voices = 4}};
    const auto level_after = [&](auto event) {
        stage.world().send(event);
        float level = 0;
        for (int tick = 0; tick < 3; ++tick) {
            stage.sim.step();
            const std::span<const float> samples = sound.mix_tick();
            CHECK(samples.size() == 1600);
            level = samples[800];
        }
        return level;
    };
    const float full = level_after(rp::PlaySound{.sound = assets::beep, .loop = true, .tag = 1});
    CHECK(full > 0.15f && full < 0.26f);
    CHECK(near(level_after(rp::AdjustSound{.tag = 1, .volume = 0.5f}), full / 2, 0.01));
    CHECK(near(level_after(rp::SetVolumes{.effects = 0.5f}), full / 4, 0.01));
    CHECK(level_after(rp::StopSound{.tag = 1}) == 0);
    const float music = level_after(rp::PlayMusic{assets::music::theme});
    sound.set_volumes(rp::Volumes{.master = 1, .music = 0.5f, .effects = 1});
    CHECK(music > 0.15f && near(level_after(rp::SetVolumes{}), music / 2, 0.01) && level_after(rp::StopMusic{}) == 0);

    stage.world().send(rp::PlaySound{assets::beep});
    stage.sim.step();
    sound.skip();
    sound.update();
    std::vector<float> samples(1600, 1);
    sound.mix(samples);
    CHECK(samples.back() == 0);
}

} // namespace compat
