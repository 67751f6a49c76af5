// Plays sounds by keys, and prints each tick and cue. tone.wav is 0.1 s of 1 kHz at 32 kHz; tune.ogg is a sweep and a
// tone at 44.1 kHz; each sample of ramp.wav is its own time in seconds, over 100.
#include <reprise/platform/audio_device.hpp>
#include <reprise/reprise.hpp>

#include "assets.hpp"

#include <cstdio>

namespace rp = reprise;

namespace {

constexpr rp::Action hush{"hush"}, beep{"beep"}, chord{"chord"}, bend{"bend"}, fade{"fade"}, crowd{"crowd"};
constexpr rp::Action own_device{"own_device"}, quit{"quit"};

struct Stage {};
struct Ticked {
    int tick = 0;
    bool has_cue = false;
    bool opens_device = false;
};

void begin(rp::World& world) { world.send(rp::PlayMusic{assets::ramp}); }

/// It is loud enough for the limiter.
void play_chord(rp::World& world) {
    world.send(rp::PlayMusic{.music = assets::tune, .fade_seconds = 0.2f, .loop_start = 0.4, .loop_end = 2.5});
    world.send(rp::PlaySound{.sound = assets::tone, .pitch = 0.7f, .pan = 0.5f, .loop = true, .tag = 1});
    world.send(rp::PlaySound{.sound = assets::tone, .volume = 3, .pitch = 1.5f, .pan = -0.25f});
    world.send(rp::PlaySound{.sound = assets::tune, .volume = 0.5f, .pitch = 1.25f, .tag = 2});
}

void follow_keys(rp::World& world) {
    const auto tick = static_cast<int>(world.now());
    bool has_cue = false;
    const auto cued = [&](rp::Action action) {
        has_cue = has_cue || world.input().pressed(action);
        return world.input().pressed(action);
    };
    if ((tick >= 20 && tick < 30) || cued(beep)) world.send(rp::PlaySound{assets::tone});
    if (cued(chord)) play_chord(world);
    if (cued(hush)) {
        world.send(rp::StopSound{});
        world.send(rp::StopMusic{});
    }
    if (cued(bend)) {
        world.send(rp::AdjustSound{.tag = 1, .volume = 0.25f, .pitch = 4.0f, .pan = -1.0f});
        world.send(rp::SetVolumes{.music = 0.5f});
        world.send(rp::SetBus{.bus = "effects", .volume = 0.7f, .reverb = rp::Reverb{.amount = 0.5f, .seconds = 0.4f}});
        world.send(rp::SetBus{.bus = "music", .low_pass = 900, .ducking = rp::Ducking{.by = "voice"}});
        world.send(rp::PlaySound{.sound = assets::tone, .pitch = 0.5f, .loop = true, .tag = 1, .bus = "voice"});
    }
    if (cued(fade)) {
        world.send(rp::StopSound{.tag = 1, .fade_seconds = 0.1f});
        world.send(rp::SetBus{.bus = "music", .low_pass = rp::SetBus::no_low_pass, .ducking = rp::Ducking{}});
        world.send(rp::StopMusic{0.3f});
    }
    if (cued(crowd)) {
        world.send(rp::SetVolumes{.music = 0}); // This cuts the reverb.
        for (int voice = 0; voice < 32; ++voice) {
            const float pitch = 0.8f + static_cast<float>(voice) / 80;
            world.send(rp::PlaySound{.sound = assets::tone, .volume = 0.1f, .pitch = pitch, .loop = true});
        }
    }
    if (cued(quit)) world.send(rp::QuitRequested{});
    const bool opens_device = cued(own_device);
    world.send(Ticked{tick, has_cue, opens_device});
}

} // namespace

int main(int argc, char** argv) {
    using rp::Control;
    rp::Game game{{.title = "Sound", .size = {32, 32}}};
    game.bind(hush, {Control::h}).bind(beep, {Control::b}).bind(chord, {Control::c}).bind(bend, {Control::n});
    game.bind(fade, {Control::f}).bind(crowd, {Control::r}).bind(own_device, {Control::o}).bind(quit, {Control::q});
    game.scene<Stage>().on_enter(begin).system(follow_keys);

    std::optional<rp::AudioDevice> device;
    game.on_live([&](const Ticked& ticked) {
        std::printf("%s %d\n", ticked.has_cue ? "cue" : "tick", ticked.tick);
        if (ticked.opens_device) {
            device.emplace(24000, [](std::span<float> samples) {
                for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = i % 2 == 0 ? 0.25f : -0.5f;
            });
        }
        if (device) device->keep_playing();
    });
    return game.run<Stage>(argc, argv);
}
